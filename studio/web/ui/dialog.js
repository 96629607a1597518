import { h } from "../lib/dom.js";
import { button } from "./parts.js";

/** @import { Child } from "../lib/dom.js" */

/**
 * Opens a modal dialog, which goes when it closes or the page is left.
 * @param {string} title
 * @param {string} about
 * @param {...Child} content
 */
export function openDialog(title, about, ...content) {
  /** @type {HTMLDialogElement} */
  const dialog = h("dialog", { "aria-labelledby": "dialog-title", onclose: () => dialog.remove() },
    h("header", {}, h("h2", { id: "dialog-title" }, title), h("p", { class: "about" }, about)),
    ...content,
  );
  document.querySelector("main")?.append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * Asks the person to choose. The last choice is the one that is advised.
 * @param {string} title
 * @param {string} about
 * @param {Record<string, string>} choices labels by value
 * @returns {Promise<string>} the value, or "" if they cancel
 */
export function choose(title, about, choices) {
  const buttons = Object.entries({ "": "Cancel", ...choices }).map(([value, label]) => button(null, label, { onclick: () => dialog.close(value) }));
  buttons.at(-1)?.classList.add("primary");
  const dialog = openDialog(title, about, h("footer", { class: "row" }, h("span", { class: "grow" }), buttons));
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue)));
}

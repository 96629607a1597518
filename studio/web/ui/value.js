// Any JSON value, as a tree that is drawn as far as it is opened.

import { h } from "../lib/dom.js";
import { count } from "../lib/format.js";
import { isContainer, plain } from "../lib/json.js";
import { fold } from "./parts.js";
import { batched } from "./states.js";

/** @import { Json } from "../lib/types.js" */

const maxText = 4000;

/**
 * Shows the start of a long text, and the rest on demand.
 * @param {string} text
 */
export function longText(text) {
  if (text.length <= maxText) return [text];
  /** @type {HTMLElement} */
  const more = h("button", { class: "link", onclick: () => more.replaceWith(text.slice(maxText)) }, `… show all ${count(text.length, "character")}`);
  return [text.slice(0, maxText), more];
}

/**
 * @param {Json} value
 * @param {number} [levels] how many levels below the first start open
 */
export const valueTree = (value, levels = 1) => h("div", { class: "tree" }, isContainer(value) && Object.keys(value).length ? entries(value, levels) : leaf(value));

/**
 * @param {Json} container
 * @param {number} levels
 * @returns {Node[]}
 */
function entries(container, levels) {
  return batched(Object.entries(container), 100, ([key, value]) => {
    const name = h("span", { class: "key" }, key);
    const size = isContainer(value) ? Object.keys(value).length : 0;
    if (size === 0) return h("div", { class: "entry" }, name, leaf(value));
    const about = h("span", { class: "faint" }, count(size, Array.isArray(value) ? "item" : "field"));
    return fold([name, about], () => h("div", { class: "nested" }, entries(value, levels - 1)), levels > 0 && size <= 12);
  });
}

/** @param {Json} value */
const leaf = (value) => h("span", { class: typeof value === "string" && value ? "text" : "literal" }, longText(value === "" ? '""' : plain(value ?? null)));

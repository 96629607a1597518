// Empty, loading and failed: what a view shows when it has nothing to show.

import { ApiError } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { count } from "../lib/format.js";
import { icon } from "./icons.js";

/** @import { Child } from "../lib/dom.js" */
/** @import { Sample } from "../lib/types.js" */
/** @import { IconName } from "./icons.js" */

export const loading = () => h("div", { class: "loading", role: "status" }, h("span", { class: "spinner" }), "Loading");

/**
 * @param {IconName} symbol
 * @param {string} title
 * @param {string} text
 * @param {Child} [action]
 */
export const empty = (symbol, title, text, action) =>
  h("div", { class: "empty" }, h("span", { class: "emblem" }, icon(symbol)), h("h2", {}, title), h("p", {}, text), action);

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/**
 * @param {unknown} error
 * @param {() => unknown} retry
 */
export function failure(error, retry) {
  const status = error instanceof ApiError ? error.status : -1;
  // Trying the same again would not mend what was typed.
  if (status === 422) return notice("warning", messageOf(error));
  const action = h("button", { class: "button", onclick: retry }, "Try again");
  const shown = empty(status === 404 ? "search" : "alert", status === 404 ? "Not found" : "This could not be loaded", messageOf(error), action);
  shown.setAttribute("role", "alert");
  return shown;
}

/**
 * @param {"error" | "warning" | "info" | "success"} tone
 * @param {Child} text
 * @param {Child} [action]
 */
export function notice(tone, text, action) {
  const symbol = /** @type {const} */ ({ error: "alert", warning: "pause", info: "clock", success: "check" })[tone];
  return h("div", { class: `notice ${tone}`, role: tone === "error" ? "alert" : "status" }, icon(symbol), h("span", { class: "grow" }, text), action);
}

/**
 * Says why some threads of a sample are missing from it, if any are.
 * @param {Sample} sample
 */
export const unreadable = (sample) =>
  sample.unreadable > 0 && notice("error", `${count(sample.unreadable, "thread")} could not be read in full: ${sample.problem}`);

/**
 * Wraps the work of a poll so that its failure is shown for as long as it lasts.
 * @param {HTMLElement} problems
 * @param {() => Promise<unknown>} work
 */
export const keepingUp = (problems, work) => async () => {
  try {
    await work();
    fill(problems);
  } catch (error) {
    const text = `This may be out of date. ${messageOf(error)}`;
    if (problems.textContent !== text) fill(problems, notice("error", text));
  }
};

/**
 * Returns a function that shows the result of its latest call in an element.
 * @param {HTMLElement} into
 */
export function loader(into) {
  let latest = 0;
  /** @param {() => Promise<Child>} make */
  return async function load(make) {
    const mine = ++latest;
    const slow = setTimeout(() => mine === latest && fill(into, loading()), 150);
    const content = await make().catch((error) => failure(error, () => load(make)));
    clearTimeout(slow);
    if (mine === latest) fill(into, content);
  };
}

/**
 * Wraps a handler so that it runs once at a time, with its error shown in an element.
 * @param {HTMLElement} problems
 * @param {(event: any) => Promise<unknown>} work
 */
export function action(problems, work) {
  /** @param {Event} event */
  return async (event) => {
    event.preventDefault();
    const control = /** @type {Element} */ (event.currentTarget);
    if (control.ariaBusy === "true") return;
    control.ariaBusy = "true";
    fill(problems);
    try {
      await work(event);
    } catch (error) {
      fill(problems, notice("error", messageOf(error)));
    }
    control.ariaBusy = null;
  };
}

/**
 * Loads the first page of a list into an element, and returns the footer that loads the rest.
 * @template Item
 * @param {HTMLElement} list
 * @param {(after: any) => Promise<{ items: Item[], next?: unknown }>} fetchPage
 * @param {(item: Item) => Node | null} rowOf
 * @param {string} [label]
 */
export async function paged(list, fetchPage, rowOf, label = "Show more") {
  const problems = h("div");
  const more = h("button", { class: "button", onclick: action(problems, append) }, label);
  const footer = h("div", { class: "more" }, problems, more);
  /** @type {unknown} */
  let after;
  async function append() {
    const page = await fetchPage(after);
    list.append(...page.items.flatMap((item) => rowOf(item) ?? []));
    after = page.next;
    footer.hidden = !after;
  }
  await append();
  return footer;
}

/**
 * Draws many things a batch at a time.
 * @template Item
 * @param {Item[]} items
 * @param {number} size
 * @param {(item: Item) => Node} draw
 * @returns {Node[]}
 */
export function batched(items, size, draw) {
  const nodes = items.slice(0, size).map(draw);
  if (items.length > size) {
    const onclick = () => more.replaceWith(...batched(items.slice(size), size, draw));
    /** @type {HTMLElement} */
    const more = h("button", { class: "link", onclick }, `Show more (${(items.length - size).toLocaleString("en")} left)`);
    nodes.push(more);
  }
  return nodes;
}

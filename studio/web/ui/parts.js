// Small pieces that most views use.

import { h } from "../lib/dom.js";
import { fromNow } from "../lib/format.js";
import { plain } from "../lib/json.js";
import { icon } from "./icons.js";

/** @import { Child, Props } from "../lib/dom.js" */
/** @import { Json } from "../lib/types.js" */
/** @import { IconName } from "./icons.js" */

export const statuses = ["busy", "interrupted", "sleeping", "error", "idle"];

/** @param {string} status */
export const badge = (status) => h("span", { class: "badge", "data-status": status }, status);

/** @param {string} time */
export const when = (time) => h("time", { datetime: time, title: new Date(time).toLocaleString() }, fromNow(time));

/**
 * @param {IconName | null} symbol
 * @param {string} label
 * @param {Props} props
 */
export const button = (symbol, label, props) => h("button", { type: "button", class: "button", ...props }, symbol && icon(symbol), label);

/**
 * @param {IconName} symbol
 * @param {string} label
 * @param {() => unknown} onclick
 */
export const iconButton = (symbol, label, onclick) => h("button", { type: "button", class: "button square", title: label, "aria-label": label, onclick }, icon(symbol));

/**
 * @param {Child} heading
 * @param {Child} beneath
 * @param {...Child} content
 */
export const pageOf = (heading, beneath, ...content) =>
  h("div", { class: "page" }, h("header", { class: "masthead" }, h("div", { class: "row" }, heading), beneath), ...content);

/**
 * @param {string} title
 * @param {string} about
 * @param {...Child} content
 */
export const listPage = (title, about, ...content) =>
  pageOf(h("h1", {}, title), h("p", { class: "about" }, about), h("div", { class: "scroll padded" }, ...content));

/**
 * @param {Child} title
 * @param {...Child} content
 */
export const section = (title, ...content) => h("section", { class: "section" }, h("h3", {}, title), ...content);

/**
 * Lists labelled values, leaving out the empty ones.
 * @param {Record<string, Child>} values
 */
export const facts = (values) =>
  h("dl", { class: "facts" }, Object.entries(values).map(([name, value]) => Boolean(value) && h("div", {}, h("dt", {}, name), h("dd", {}, value))));

/**
 * @param {string[]} headings
 * @param {HTMLElement} body
 */
export const table = (headings, body) =>
  h("div", { class: "card table" }, h("table", {}, h("thead", {}, h("tr", {}, headings.map((text) => h("th", { scope: "col" }, text)))), body));

/**
 * @param {Props} props
 * @param {[value: string, label: string][]} options
 * @param {string | null} chosen
 */
export const select = (props, options, chosen) =>
  h("select", props, options.map(([value, label]) => h("option", { value, selected: value === chosen }, label)));

/** @param {Props} props */
export const searchBox = (props) => h("label", { class: "search" }, icon("search"), h("input", { type: "search", autocomplete: "off", ...props }));

/**
 * A disclosure whose content is made when it first opens.
 * @param {Child} summary
 * @param {() => Node} make
 * @param {boolean} [open]
 */
export function fold(summary, make, open = false) {
  const details = h("details", { open }, h("summary", {}, icon("chevron"), summary), open && make());
  if (!open) details.addEventListener("toggle", () => details.append(make()), { once: true });
  return details;
}

// The server's own labels: those that tell nothing new, and the names to show for the others.
const hiddenLabels = ["graph_id", "assistant_id", "parent_thread_id", "parent_run_id", "__parent_subject__"];
const labelNames = new Map([["__subject__", "from"], ["__owner__", "owner"]]);

/**
 * Returns the labels to show of a thread.
 * @param {Record<string, Json>} [metadata]
 */
export const labelsOf = (metadata = {}) =>
  Object.entries(metadata)
    .filter(([key]) => !hiddenLabels.includes(key))
    .map(([key, value]) => ({ key, name: labelNames.get(key) ?? key, value, text: plain(value) }));

/** @type {(label: string, value: string, about: string) => HTMLElement} */
export const figure = (label, value, about) => h("div", { class: "card figure" }, h("span", {}, label), h("b", {}, value), h("span", { class: "faint" }, about));

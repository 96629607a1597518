import { diffLines } from "../lib/diff.js";
import { h } from "../lib/dom.js";
import { count } from "../lib/format.js";
import { isContainer, isMessages, pretty } from "../lib/json.js";
import { valueOf } from "./messages.js";
import { batched } from "./states.js";
import { longText } from "./value.js";

/** @import { Line } from "../lib/diff.js" */
/** @import { Change, Json } from "../lib/types.js" */

/**
 * Shows how a step changed one field.
 * @param {Change} change
 * @param {string} thread
 */
export function changeCard({ field, before, after, same }, thread) {
  const isList = Array.isArray(after);
  const appended = isList && !before?.length;
  const about = [appended && `${after.length} added`, same > 0 && `${count(same, isList ? "item" : "key")} unchanged`, after === undefined && "removed"];
  return h("div", { class: "card change" },
    h("header", {}, h("code", {}, field), h("span", { class: "faint" }, about.filter(Boolean).join(" · "))),
    appended && isMessages(after) ? h("div", { class: "added" }, valueOf(after, thread)) : diffOf(diffLines(linesOf(before), linesOf(after))),
  );
}

/** @param {Line[]} lines */
export const diffOf = (lines) =>
  h("div", { class: "diff" }, batched(lines, 200, ({ mark, text }) => h(mark === "+" ? "ins" : mark === "-" ? "del" : "div", {}, longText(text))));

/**
 * @param {Json} value
 * @returns {string[]}
 */
function linesOf(value) {
  if (value === undefined) return [];
  if (typeof value === "string") return (value || '""').split("\n");
  if (!isContainer(value)) return [pretty(value)];
  // Without the outer brackets and commas, which would show as changes of their own.
  return Object.entries(value).flatMap(([key, item]) => ((Array.isArray(value) ? "" : `${key}: `) + pretty(item)).split("\n"));
}

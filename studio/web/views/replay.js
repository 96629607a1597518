import { request } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { count } from "../lib/format.js";
import { href } from "../lib/route.js";
import { diffOf } from "../ui/changes.js";
import { button } from "../ui/parts.js";
import { action, notice } from "../ui/states.js";

/** @import { Line } from "../lib/diff.js" */
/** @import { Page, ThreadInfo } from "../lib/types.js" */
/** @typedef {{ node: string, step: number, aspect: string, diff: string, read_store?: boolean, mended?: boolean }} Difference */
/** @typedef {{ verdict: string, tasks: number, pruned?: boolean, reason?: string, failure?: string, difference?: Difference }} Result */

/**
 * @param {Page} page
 * @param {ThreadInfo} thread
 */
export function replayView(page, thread) {
  const ignore = h("input", { class: "grow", placeholder: "Keys to ignore, such as updated_at", "aria-label": "Keys to ignore" });
  const outcome = h("div", { class: "stack" });
  // It runs nodes, so it waits to be asked.
  const onsubmit = action(outcome, async () => {
    const query = new URLSearchParams({ thread: thread.thread, ignore: ignore.value });
    const response = await request(`api/replay?${query}`, { method: "POST", signal: page.signal });
    /** @type {{ result: Result, has_private: boolean }} */
    const { result, has_private: hasPrivate } = await response.json();
    fill(outcome,
      verdictOf(result),
      result.failure && notice("warning", `It fails again: ${result.failure}`),
      result.difference && differenceCard(thread, result.difference),
      hasPrivate && h("p", { class: "help" }, "Private fields were not compared. The replay command compares those too."),
    );
  });
  return h("div", { class: "scroll padded" }, h("div", { class: "stack roomy narrow" },
    h("p", {}, "Runs this thread's tasks through the code that the server has now, with their recorded answers, signals and model replies. It changes nothing in the thread."),
    h("p", { class: "faint" }, "No model, tool or Once runs. Whatever a node does outside those, it does again."),
    h("form", { class: "row", onsubmit }, ignore, button("play", "Replay", { type: "submit", class: "button primary" })),
    outcome,
  ));
}

/** @param {Result} result */
function verdictOf({ verdict, tasks, pruned, reason, difference }) {
  if (verdict === "same") return notice("success", `The same in ${count(tasks, "task")}.${pruned ? " Its older history has been pruned." : ""}`);
  if (verdict !== "differs" || !difference) return notice("warning", `This cannot be replayed: ${reason}`);
  return notice(difference.mended ? "info" : "error", [
    h("b", {}, difference.node),
    difference.mended ? " no longer fails." : ` differs in its ${difference.aspect}, after ${count(tasks, "task")} that did the same.`,
    difference.read_store && " It reads the Store, which may have changed.",
  ]);
}

/**
 * @param {ThreadInfo} thread
 * @param {Difference} difference
 */
function differenceCard(thread, { node, step, diff }) {
  // The first two lines of a unified diff only name its sides.
  const rows = diff.trimEnd().split("\n").slice(diff.startsWith("--- ") ? 2 : 0);
  /** @type {Line[]} */
  const lines = rows.map((row) => {
    const mark = row[0] === "+" || row[0] === "-" ? row[0] : " ";
    return { mark, text: row.startsWith("@@") ? "…" : row.slice(1) };
  });
  return h("div", { class: "card change" },
    h("header", {},
      h("a", { href: href(["thread", thread.thread, "timeline"], { step: node.includes("/") ? "" : String(step - 1) }) }, h("code", {}, node)),
      h("span", { class: "faint" }, "− recorded, + now"),
    ),
    diffOf(lines),
  );
}

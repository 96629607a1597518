import { read } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { duration, nodeName } from "../lib/format.js";
import { isMessages, parseLoosely } from "../lib/json.js";
import { href } from "../lib/route.js";
import { valueOf } from "../ui/messages.js";
import { badge, facts, section } from "../ui/parts.js";
import { notice } from "../ui/states.js";
import { valueTree } from "../ui/value.js";

/** @import { Json, Page, Span, State, Task, ThreadInfo } from "../lib/types.js" */

/** @param {Node} content */
const inset = (content) => h("div", { class: "card inset" }, content);

/** @param {string} text */
const absent = (text) => h("p", { class: "faint" }, text);

/**
 * @param {Page} page
 * @param {ThreadInfo} thread
 * @param {Span} span
 */
export async function spanDetail(page, thread, span) {
  /** @type {State} */
  const { snapshot, values } = await read("state", { thread: thread.thread, ns: span.namespace, checkpoint: span.checkpoint }, page.signal);
  const task = snapshot.tasks?.find(({ id }) => id === span.task);
  if (!task) throw new Error("The thread has changed since its trace was read. Reload the page.");
  const isCall = span.kind !== "node" && span.kind !== "subgraph";
  const step = href(["thread", thread.thread, "timeline"], { ns: span.namespace, at: span.checkpoint });
  return h("div", { class: "stack roomy" },
    h("div", { class: "row" }, h("h2", { class: "clip grow", title: span.name }, span.name), badge(span.status)),
    facts({
      [isCall ? "Latency" : "Time"]: span.status !== "pending" && duration(span.duration_ns),
      Attempts: (span.attempts ?? 0) > 1 && span.attempts,
      "Tokens in": span.input_tokens?.toLocaleString("en"),
      "Tokens out": span.output_tokens?.toLocaleString("en"),
      Started: span.status !== "pending" && new Date(span.started).toLocaleTimeString(),
      After: h("a", { href: step }, `Step ${snapshot.step}`),
    }),
    isCall ? callSections(span, task, values) : taskSections(task, values),
  );
}

/**
 * @param {Task} task
 * @param {Record<string, Json>} values
 */
function taskSections(task, values) {
  const { errors = [], ops = [], goto = [] } = task.result ?? {};
  const writes = ops.map((op) => h("div", { class: "card change" },
    h("header", {}, h("code", {}, op.field), h("span", { class: "faint" }, op.overruled ? `${op.verb}, overruled` : op.verb)),
    h("div", { class: "inset" }, valueOf(op.value)),
  ));
  return [
    errors.length > 0 && section("Errors", errors.map((text, i) => notice("error", [errors.length > 1 || task.done ? `Attempt ${i + 1}: ` : "", text]))),
    ...(task.interrupts ?? []).map((q) => section(`Asks “${q.name}”`, inset(valueTree(q.value)))),
    task.arg !== undefined && section("Argument", inset(valueTree(task.arg, 2))),
    section("Writes", writes.length ? writes : absent("None.")),
    goto.length > 0 && section("Chose", h("p", {}, goto.map(nodeName).join(", "))),
    section("Input", inset(valueTree(values, 0))),
  ];
}

/**
 * A call's record has no content. That is found in the messages, by the call's id.
 * @param {Span} span
 * @param {Task} task
 * @param {Record<string, Json>} values
 */
function callSections(span, task, values) {
  const written = (task.result?.ops ?? []).map((op) => op.value).filter(isMessages).flat();
  const error = span.error && notice("error", span.error);
  if (span.kind === "model") {
    const reply = written.find((m) => m.id === span.id);
    return [error, section("Reply", reply ? inset(valueOf([reply])) : absent("The node did not save this reply as a message."))];
  }
  const asked = [task.arg?.call, ...Object.values(values).filter(isMessages).flat().flatMap((m) => m.tool_calls ?? []).reverse()];
  const call = asked.find((c) => c && c.id === span.id);
  const result = written.find((m) => m.tool_call_id === span.id);
  return [
    error,
    section("Arguments, as the model gave them", call ? inset(valueTree(call.args, 2)) : absent("They are not in the saved state.")),
    section("Result", result ? inset(valueTree(typeof result.content === "string" ? parseLoosely(result.content) : result.content, 2)) : absent("None was saved.")),
  ];
}

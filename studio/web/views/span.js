import { read } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { cost, duration, nodeName, shortId } from "../lib/format.js";
import { isMessages, parseLoosely } from "../lib/json.js";
import { href } from "../lib/route.js";
import { message, valueOf } from "../ui/messages.js";
import { badge, facts, section } from "../ui/parts.js";
import { answerNotice } from "../ui/question.js";
import { batched, messageOf, notice } from "../ui/states.js";
import { valueTree } from "../ui/value.js";

/** @import { Answer, Json, Page, Span, State, Task, ThreadInfo } from "../lib/types.js" */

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
  const planned = snapshot.tasks?.find(({ id }) => id === span.task);
  if (!planned) throw new Error("The thread has changed since its trace was read. Reload the page.");
  const task = { ...(planned.earlier?.[span.try] ?? planned), arg: planned.arg };
  const isCall = span.kind !== "node" && span.kind !== "subgraph";
  const step = href(["thread", thread.thread, "timeline"], { ns: span.namespace, at: span.checkpoint });
  return h("div", { class: "stack roomy" },
    h("div", { class: "row" }, h("h2", { class: "clip grow", title: span.name }, span.name), badge(span.status)),
    facts({
      [isCall ? "Latency" : "Time"]: span.status !== "pending" && duration(span.duration_ns),
      Attempts: (span.attempts ?? 0) > 1 && span.attempts,
      "Tokens in": span.input_tokens?.toLocaleString("en"),
      "Tokens out": span.output_tokens?.toLocaleString("en"),
      Cost: span.cost && cost(span.cost),
      Started: span.status !== "pending" && new Date(span.started).toLocaleTimeString(),
      After: h("a", { href: step }, `Step ${snapshot.step}`),
    }),
    isCall ? await callSections(page, thread.thread, span, task, values) : taskSections(thread.thread, task, values, await answersTo(page, thread, span)),
  );
}

/** @type {(page: Page, thread: ThreadInfo, span: Span) => Promise<Answer[]>} */
async function answersTo(page, thread, span) {
  if (span.status !== "answered") return [];
  /** @type {State} */
  const top = await read("state", { thread: thread.thread, checkpoint: span.top }, page.signal);
  return top.snapshot.answered ?? [];
}

/**
 * @param {string} thread
 * @param {Task} task
 * @param {Record<string, Json>} values
 * @param {Answer[]} answers
 */
function taskSections(thread, task, values, answers) {
  const { errors = [], ops = [], goto = [] } = task.result ?? {};
  const writes = ops.map((op) => h("div", { class: "card change" },
    h("header", {}, h("code", {}, op.field), h("span", { class: "faint" }, op.overruled ? `${op.verb}, overruled` : op.verb)),
    h("div", { class: "inset" }, valueOf(op.value, thread)),
  ));
  return [
    errors.length > 0 && section("Errors", errors.map((text, i) => notice("error", [errors.length > 1 || task.done ? `Attempt ${i + 1}: ` : "", text]))),
    ...(task.interrupts ?? []).map((q) => section(`Asks “${q.name}”`, inset(valueTree(q.value)), answers.filter((a) => a.question.id === q.id).map(answerNotice))),
    task.arg !== undefined && section("Argument", inset(valueTree(task.arg, 2))),
    section("Writes", writes.length ? writes : absent("None.")),
    goto.length > 0 && section("Chose", h("p", {}, goto.map(nodeName).join(", "))),
    section("Input", inset(valueTree(values, 0))),
  ];
}

/**
 * A call's record has no content. That is found in its recording or the messages, by the call's id.
 * @param {Page} page
 * @param {string} thread
 * @param {Span} span
 * @param {Task} task
 * @param {Record<string, Json>} values
 */
async function callSections(page, thread, span, task, values) {
  const written = (task.result?.ops ?? []).map((op) => op.value).filter(isMessages).flat();
  const error = span.error && notice("error", span.error);
  if (span.kind === "child") {
    return [error, section("Child thread", h("a", { href: href(["thread", span.id ?? ""]) }, h("code", {}, shortId(span.id ?? ""))))];
  }
  if (span.kind === "model") {
    const resent = (span.retried ?? []).map((text, i) => notice("warning", `Request ${i + 1} failed, and the SDK sent it again: ${text}`));
    return [...resent, error, ...(await modelSections(page, thread, span, written.find((m) => m.id === span.id)))];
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

/**
 * @param {Page} page
 * @param {string} thread
 * @param {Span} span
 * @param {Json} saved the reply, if the node saved it
 */
async function modelSections(page, thread, span, saved) {
  let reply = saved;
  let prompt;
  try {
    /** @type {{ system: string, messages: Json[], tools: string[], reply: Json } | null} */
    const recorded = await read("prompt", { thread, call: span.id }, page.signal);
    reply ??= recorded?.reply;
    prompt = recorded ? promptOf(thread, recorded) : absent("It was not recorded. Start the program with --record to keep prompts.");
  } catch (error) {
    prompt = notice("warning", messageOf(error));
  }
  return [section("Reply", reply ? inset(valueOf([reply], thread)) : absent("The node did not save this reply as a message.")), section("Prompt", prompt)];
}

/** @type {(thread: string, recorded: { system: string, messages: Json[], tools: string[] }) => HTMLElement} */
function promptOf(thread, { system, messages, tools }) {
  // As the model got it, and so not as Markdown.
  const all = [...(system ? [{ type: "system", content: system }] : []), ...(messages ?? [])];
  return inset(h("div", { class: "messages" }, batched(all, 50, (m) => message(m, thread, true)), tools.length > 0 && absent(`Tools: ${tools.join(", ")}`)));
}

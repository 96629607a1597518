import { fill, h } from "../lib/dom.js";
import { isContainer, plain } from "../lib/json.js";
import { field, typeOf } from "./form.js";
import { icon } from "./icons.js";
import { button, when } from "./parts.js";
import { action, notice } from "./states.js";
import { longText, valueTree } from "./value.js";

/** @import { Json, Question } from "../lib/types.js" */
/** @typedef {(answer: () => Json) => (event: Event) => unknown} Sender makes a handler that sends an answer */

/**
 * A waiting question, with a form if it can be answered.
 * @param {Question} q
 * @param {((resume: Json) => Promise<unknown>) | null} answer gets the protocol's resume value
 */
export function questionCard(q, answer) {
  const isTool = q.name === "approve_tool" && typeof q.value?.tool === "string";
  const problems = h("div");
  /** @type {Sender} */
  const sends = (value) => action(problems, async () => answer?.({ [q.id]: value() }));
  const problem = q.problem ?? (isTool ? q.value.problem : undefined);
  if (problem) fill(problems, notice("error", plain(problem)));

  let content;
  if (isTool) content = answer ? toolForm(q, sends) : valueTree(q.value.args);
  else content = [isContainer(q.value) ? valueTree(q.value) : h("p", { class: "said" }, longText(plain(q.value ?? ""))), answer && answerForm(q, sends)];
  return h("div", { class: "question stack" },
    h("div", { class: "row" },
      h("span", { class: "emblem" }, icon(isTool ? "tool" : "pause")),
      h("h3", { class: "grow" }, isTool ? ["Run ", h("code", {}, q.value.tool), "?"] : q.name),
      h("span", { class: "faint" }, "asked by ", h("code", {}, q.node)),
    ),
    content,
    q.deadline && h("p", { class: "help" }, "Unless answered ", when(q.deadline), ", the answer is ", h("code", {}, plain(q.default ?? null)), "."),
    problems,
  );
}

/**
 * @param {Question} q
 * @param {Sender} sends
 */
function answerForm(q, sends) {
  if (typeOf(q.schema) === "boolean") {
    return h("div", { class: "row" },
      button("check", "Approve", { class: "button primary", onclick: sends(() => true) }),
      button(null, "Reject", { onclick: sends(() => false) }),
    );
  }
  const input = field(q.schema, q.schema?.properties ? "" : "Answer", undefined, true);
  return h("form", { class: "stack", onsubmit: sends(input.read) },
    input.element,
    h("div", {}, button(null, "Send answer", { type: "submit", class: "button primary" })),
  );
}

/**
 * @param {Question} q
 * @param {Sender} sends
 */
function toolForm(q, sends) {
  const schema = q.schema?.properties?.args;
  const args = field(schema, Object.keys(schema?.properties ?? {}).length ? "" : "Arguments", q.value.args, true);
  const reason = h("input", { class: "grow", placeholder: "Reason, if you reject", "aria-label": "Reason" });
  let edited = false;
  args.element.addEventListener("input", () => (edited = true));
  return [
    args.element,
    h("div", { class: "row" },
      button("check", "Approve", { class: "button primary", onclick: sends(() => (edited ? { approve: true, args: args.read() } : true)) }),
      button(null, "Reject", { onclick: sends(() => ({ approve: false, reason: reason.value })) }),
      reason,
    ),
  ];
}

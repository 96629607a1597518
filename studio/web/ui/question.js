import { fill, h } from "../lib/dom.js";
import { isContainer, parseLoosely, plain } from "../lib/json.js";
import { field, typeOf } from "./form.js";
import { icon } from "./icons.js";
import { button, when } from "./parts.js";
import { action, notice } from "./states.js";
import { longText, valueTree } from "./value.js";

/** @import { Answer, Json, Question } from "../lib/types.js" */
/** @typedef {(answer: () => Json) => (event: Event) => unknown} Sender makes a handler that sends an answer */
/** @typedef {(question: string, value: Json) => Promise<unknown>} Answerer */

/** A thread's waiting questions. A form is made once, so what has been typed into it stays. */
export class Questions {
  element = h("div", { class: "stack" });
  /** @type {Map<string, HTMLElement>} */
  cards = new Map();

  /** @param {Answerer | null} answer null if the caller may answer none */
  constructor(answer) {
    this.answer = answer;
  }

  /**
   * @param {Question[]} waiting
   * @param {Record<string, string>} refusals
   */
  show(waiting, refusals) {
    // A question that is asked again with other words needs a fresh look.
    const keyed = new Map(waiting.map((q) => [JSON.stringify([q.id, q.value, q.schema]), q]));
    for (const [key, card] of this.cards) {
      if (keyed.has(key)) continue;
      card.remove();
      this.cards.delete(key);
    }
    for (const [key, q] of keyed) {
      const card = this.cards.get(key) ?? questionCard(q, refusals[q.id] ? null : this.answer, refusals[q.id]);
      if (!this.cards.has(key)) this.element.append(card);
      this.cards.set(key, card);
      showProblem(card, q);
    }
  }

  /**
   * Hides a question whose answer is on its way, or with "" shows them all again.
   * @param {string} id
   */
  hide(id) {
    for (const card of this.cards.values()) card.hidden = id !== "" && (card.hidden || card.dataset.id === id);
  }
}

/** @param {Question} q */
const isApproval = (q) => q.name === "approve_tool" && typeof q.value?.tool === "string";

/**
 * Says why the last answer could not be used, if it could not.
 * @param {HTMLElement} card
 * @param {Question} q
 */
function showProblem(card, q) {
  const problem = q.problem ?? (isApproval(q) ? q.value.problem : undefined);
  const place = card.querySelector(".problem");
  if (place) fill(place, problem && notice("error", plain(problem)));
}

/**
 * Says what a question was told, and by whom.
 * @param {Answer} answer
 */
export function answerNotice({ question, value, subject, run }) {
  const told = subject ? [" and ", h("b", {}, subject), " answered "] : run ? " and was told " : " and took its default, ";
  return notice("success", [h("b", {}, question.node), ` asked “${question.name}”`, told, h("code", {}, plain(value).slice(0, 500))]);
}

/**
 * @param {Question} q
 * @param {Answerer | null} answer
 * @param {string} [refusal] why the caller may not answer
 */
function questionCard(q, answer, refusal) {
  const isTool = isApproval(q);
  const problems = h("div");
  /** @type {Sender} */
  const sends = (value) => action(problems, async () => answer?.(q.id, value()));

  let content;
  if (isTool) content = answer ? toolForm(q, sends) : valueTree(q.value.args);
  else content = [isContainer(q.value) ? valueTree(q.value) : h("p", { class: "said" }, longText(plain(q.value ?? ""))), answer && answerForm(q, sends)];
  return h("div", { class: "question stack", "data-id": q.id },
    h("div", { class: "row" },
      h("span", { class: "emblem" }, icon(isTool ? "tool" : "pause")),
      h("h3", { class: "grow" }, isTool ? ["Run ", h("code", {}, q.value.tool), "?"] : q.name),
      h("span", { class: "faint" }, "asked by ", h("code", {}, q.node)),
    ),
    q.deadline && h("p", { class: "deadline row" }, icon("clock"), h("span", {}, "Unless answered ", when(q.deadline), ", the answer is ", h("code", {}, plain(q.default ?? null)), ".")),
    content,
    refusal && h("p", { class: "help row" }, icon("lock"), `This is not yours to answer (${refusal.replace(/^not allowed: /, "")}).`),
    h("div", { class: "problem" }),
    problems,
  );
}

/**
 * Offers buttons if the answer may be a boolean, and a form if it may be anything else.
 * @param {Question} q
 * @param {Sender} sends
 */
function answerForm(q, sends) {
  const types = [q.schema?.type ?? []].flat().filter((type) => type !== "null");
  const others = types.filter((type) => type !== "boolean");
  const decides = types.includes("boolean");
  const buttons = decides && h("div", { class: "row" },
    button("check", "Approve", { class: "button primary", onclick: sends(() => true) }),
    button(null, "Reject", { onclick: sends(() => false) }),
  );
  if (decides && others.length === 0) return buttons;
  const input = answerField({ ...q.schema, type: others });
  const form = h("form", { class: "stack", onsubmit: sends(input.read) },
    input.element,
    h("div", { class: "row" }, button(null, "Send answer", { type: "submit", class: decides ? "button" : "button primary" })),
  );
  return h("div", { class: "stack" }, buttons, form);
}

/**
 * Returns a field that refuses to be left empty.
 * @param {Json} schema
 */
function answerField(schema) {
  const takesWords = !schema.enum && typeOf(schema) === undefined && (schema.type.length === 0 || schema.type.includes("string"));
  const shown = takesWords ? { type: "string", description: schema.description ?? "Words, or JSON" } : schema;
  const input = field(shown, shown.properties ? "" : "Answer", undefined, true);
  function read() {
    const value = input.read();
    if (takesWords) return parseLoosely(value);
    const typedAsJson = input.element.querySelector(".code") !== null && !shown.properties;
    if (isContainer(value) && Object.keys(value).length === 0 && !typedAsJson) throw new Error("The answer is empty. Fill in the form first.");
    return value;
  }
  return { element: input.element, read };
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
    h("div", { class: "row wraps" },
      button("check", "Approve", { class: "button primary", onclick: sends(() => (edited ? { approve: true, args: args.read() } : true)) }),
      button(null, "Reject", { onclick: sends(() => ({ approve: false, reason: reason.value })) }),
      reason,
    ),
  ];
}

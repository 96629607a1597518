import { read } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { count, shortId } from "../lib/format.js";
import { poll } from "../lib/poll.js";
import { href } from "../lib/route.js";
import { answerQuestion, awaitRun, errorOf, wasRefused } from "../lib/runs.js";
import { filterBar, graphFilter, metadataFilter } from "../ui/filters.js";
import { labelsOf, listPage, when } from "../ui/parts.js";
import { Questions } from "../ui/question.js";
import { questionsChanged } from "../ui/shell.js";
import { empty, keepingUp, messageOf, notice, paged } from "../ui/states.js";
import { Transcript } from "../ui/transcript.js";

/** @import { InboxCount, Json, Page, Question, Run, State, ThreadInfo } from "../lib/types.js" */
/** @typedef {ThreadInfo & { questions: Question[], refusals: Record<string, string>, problem?: string }} InboxItem */

/** @param {Page} page */
export function inboxView(page) {
  const about = page.info.read_only ? "Questions that wait for a person. To answer one, use the resume or serve command." : "Questions that wait for a person, across all threads.";
  const filtered = filterBar(page, [metadataFilter(page), graphFilter(page)], (chosen, signal) => inbox({ ...page, signal }, chosen));
  return listPage("Inbox", about, h("div", { class: "narrow" }, filtered));
}

/**
 * @param {Page} page
 * @param {Record<string, string>} chosen
 */
async function inbox(page, chosen) {
  /** @type {Map<string, Card>} */
  const cards = new Map();
  const list = h("div", { class: "stack roomy" });
  const [total, problems] = [h("p", { class: "total", role: "status" }), h("div")];
  const nothing = Object.values(chosen).some(Boolean)
    ? empty("search", "No question matches", "Metadata matches by its whole value.")
    : empty("check", "Nothing is waiting", "When a run stops to ask a person, its question is here.");
  /** @param {InboxItem} item */
  function add(item) {
    if (cards.has(item.thread)) return null;
    const card = new Card(page, item, () => pollNow());
    cards.set(item.thread, card);
    return card.element;
  }
  /** @returns {Promise<InboxCount>} */
  const readCount = () => read("waiting", chosen, page.signal);
  /** @param {InboxCount} now */
  function showCount(now) {
    fill(total, `${now.more ? "At least " : ""}${count(now.total, "thread")} ${now.total === 1 ? "waits" : "wait"} for an answer.`);
    nothing.hidden = cards.size > 0 || now.total > 0;
    total.hidden = !nothing.hidden;
  }

  let shown = await readCount();
  const more = await paged(list, (after) => read("inbox", { ...chosen, after }, page.signal), add, "Look further back");
  showCount(shown);
  const pollNow = poll(3000, page.signal, keepingUp(problems, async () => {
    const now = await readCount();
    if (JSON.stringify(now) === JSON.stringify(shown)) return;
    /** @type {{ items: InboxItem[] }} */
    const { items } = await read("inbox", chosen, page.signal);
    const unchanged = new Set(items.filter((item) => cards.get(item.thread)?.thread.updated === item.updated).map((item) => item.thread));
    await Promise.all([...cards].map(([id, card]) => unchanged.has(id) || card.catchUp()));
    // New ones go last, so that no button moves from under a finger.
    list.append(...items.flatMap((item) => add(item) ?? []));
    shown = now;
    showCount(now);
    questionsChanged();
  }));
  return [problems, total, list, nothing, more];
}

/** One thread's questions, with what is needed to decide them. */
class Card {
  outcome = h("div", { tabindex: -1 });
  due = h("span", { class: "chip due" });
  /** How many of its answers are on their way. */
  sending = 0;

  /**
   * @param {Page} page
   * @param {InboxItem} thread
   * @param {() => void} onAnswered
   */
  constructor(page, thread, onAnswered) {
    this.page = page;
    /** @type {ThreadInfo} */
    this.thread = thread;
    this.onAnswered = onAnswered;
    this.context = new Transcript(thread.thread, true);
    this.questions = new Questions(page.info.may.answer ? (id, value) => this.answer(id, value) : null);
    this.element = h("article", { class: "card waiting", "aria-label": thread.thread },
      h("header", {},
        h("a", { class: "row clip", href: href(["thread", thread.thread]) }, h("b", {}, thread.graph), h("code", { class: "clip" }, shortId(thread.thread))),
        h("span", { class: "chips grow" }, this.due, labelsOf(thread.metadata).slice(0, 3).map(({ name, text }) => h("span", { class: "chip" }, h("span", {}, name), text))),
        h("span", { class: "faint" }, when(thread.updated)),
      ),
      h("div", { class: "body stack" }, this.context.element, this.outcome, this.questions.element),
    );
    this.showQuestions(thread.questions, thread.refusals);
    if (thread.problem) this.tell("error", thread.problem);
    else this.refresh().catch((error) => this.tell("error", messageOf(error)));
  }

  /** @type {(tone: "error" | "warning" | "info" | "success", text: string) => HTMLElement} */
  tell(tone, text) {
    return fill(this.outcome, notice(tone, text, h("a", { class: "button", href: href(["thread", this.thread.thread]) }, "Open thread")));
  }

  /**
   * @param {Question[]} waiting
   * @param {Record<string, string>} refusals
   */
  showQuestions(waiting, refusals) {
    this.questions.show(waiting, refusals);
    const [deadline] = waiting.flatMap((q) => q.deadline ?? []).sort((a, b) => Date.parse(a) - Date.parse(b));
    fill(this.due, deadline && [h("span", {}, "due"), when(deadline)]).hidden = !deadline;
  }

  async refresh() {
    /** @type {State} */
    const { snapshot, values, inner, refusals } = await read("state", { thread: this.thread.thread }, this.page.signal);
    this.context.showSaved(values, inner);
    this.showQuestions(snapshot.interrupts ?? [], refusals);
    return snapshot;
  }

  /** Shows what has happened to the thread elsewhere, if anything has. */
  async catchUp() {
    if (this.sending > 0) return;
    const waited = this.questions.cards.size > 0;
    try {
      /** @type {ThreadInfo} */
      const now = await read("thread", { thread: this.thread.thread }, this.page.signal);
      if (now.updated === this.thread.updated) return;
      await this.refresh();
      this.thread = now;
    } catch (error) {
      this.tell("error", messageOf(error));
      return;
    }
    const waits = this.questions.cards.size > 0;
    if (waited && !waits) this.tell("info", "This no longer waits: it was answered or withdrawn elsewhere.");
    if (!waited && waits) fill(this.outcome);
  }

  /**
   * @param {string} question
   * @param {Json} value
   */
  async answer(question, value) {
    const run = await answerQuestion(this.thread, question, value);
    if (!run) {
      await this.refresh();
      this.tell("warning", "That question was no longer waiting, so your answer was not sent.").focus();
      return;
    }
    this.sending++;
    this.questions.hide(question);
    this.tell("info", "Answer sent. The run is going on.").focus();
    this.onAnswered();
    try {
      const ended = await awaitRun(this.thread.thread, run, this.page.signal);
      const { status } = await this.refresh();
      this.tellEnd(ended, status);
    } catch (error) {
      this.tell("warning", `Your answer was sent, but what came of it is not known. ${messageOf(error)}`);
    }
    this.sending--;
    if (this.sending === 0) this.questions.hide("");
    this.onAnswered();
  }

  /**
   * @param {Run} run the one that brought an answer
   * @param {string} status the thread's
   */
  tellEnd(run, status) {
    if (wasRefused(run)) return this.tell("error", `Your answer was refused: ${errorOf(run)}`);
    if (run.status === "error") return this.tell("warning", `Your answer was accepted. The run failed afterwards: ${errorOf(run)}`);
    if (this.questions.cards.size > 0) return this.tell("success", "Answered. The thread has another question.");
    return this.tell("success", status === "idle" ? "Answered. The run has finished." : `Answered. The thread is now ${status}.`);
  }
}

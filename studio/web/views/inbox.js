import { read } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { shortId } from "../lib/format.js";
import { href } from "../lib/route.js";
import { awaitRun, startRun } from "../lib/runs.js";
import { labelsOf, listPage, when } from "../ui/parts.js";
import { questionCard } from "../ui/question.js";
import { questionsChanged } from "../ui/shell.js";
import { empty, messageOf, notice, paged } from "../ui/states.js";

/** @import { Json, Page, Question, State, ThreadInfo } from "../lib/types.js" */

/** @param {Page} page */
export async function inboxView(page) {
  const list = h("div", { class: "stack roomy" });
  const more = await paged(list, (after) => read("inbox", { after }, page.signal), (thread) => card(page, thread), "Look further back");
  const nothing = more.hidden
    ? empty("check", "Nothing is waiting", "When a run stops to ask a person, its question is here.")
    : h("p", { class: "faint" }, "None of the latest stopped threads has a question.");
  const about = page.info.read_only ? "Questions that wait for a person. To answer one, use the resume or serve command." : "Questions that wait for a person, across all threads.";
  return listPage("Inbox", about, h("div", { class: "narrow" }, list.hasChildNodes() ? list : nothing, more));
}

/**
 * @param {Page} page
 * @param {ThreadInfo & { questions: Question[], problem?: string }} thread
 */
function card(page, thread) {
  const link = href(["thread", thread.thread]);
  const outcome = h("div", { tabindex: -1 }, thread.problem && notice("error", thread.problem));
  const questions = h("div", { class: "stack" });
  /** @param {Question[]} waiting */
  const show = (waiting) => fill(questions, waiting.map((q) => questionCard(q, page.info.read_only ? null : answer)));

  /** @param {Json} resume */
  async function answer(resume) {
    const run = await startRun(thread, { command: { resume } });
    const watch = () => h("a", { class: "button", href: link }, "Open thread");
    fill(outcome, notice("info", "Answer sent. The run is going on.", watch())).focus();
    questions.hidden = true;
    try {
      await awaitRun(thread.thread, run, page.signal);
      /** @type {State} */
      const { snapshot } = await read("state", { thread: thread.thread }, page.signal);
      show(snapshot.interrupts ?? []);
      fill(outcome, notice("success", snapshot.status === "idle" ? "Answered. The run has finished." : `Answered. The thread is now ${snapshot.status}.`, watch()));
    } catch (error) {
      fill(outcome, notice("error", messageOf(error), watch()));
    }
    questions.hidden = false;
    questionsChanged();
  }

  show(thread.questions);
  return h("article", { class: "card waiting", "aria-label": thread.thread },
    h("header", {},
      h("a", { class: "row clip", href: link }, h("b", {}, thread.graph), h("code", { class: "clip" }, shortId(thread.thread))),
      h("span", { class: "chips grow" }, labelsOf(thread.metadata).slice(0, 3).map(({ key, text }) => h("span", { class: "chip" }, h("span", {}, key), text))),
      h("span", { class: "faint" }, when(thread.updated)),
    ),
    h("div", { class: "body stack" }, outcome, questions),
  );
}

import { read } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { duration, nodeName, shortId, titleOf } from "../lib/format.js";
import { plain } from "../lib/json.js";
import { href } from "../lib/route.js";
import { changeCard } from "../ui/changes.js";
import { icon } from "../ui/icons.js";
import { badge, button, facts, fold, section, when } from "../ui/parts.js";
import { answerNotice } from "../ui/question.js";
import { action, batched, loader, notice } from "../ui/states.js";
import { valueTree } from "../ui/value.js";
import { openFork } from "./fork.js";

/** @import { Change, Page, Snapshot, State, Task, ThreadInfo } from "../lib/types.js" */

/**
 * What one checkpoint changed, and what was planned after it.
 * @param {Page} page
 * @param {ThreadInfo} thread
 * @param {string} ns
 * @param {string} checkpoint
 */
export async function stepDetail(page, thread, ns, checkpoint) {
  const where = { thread: thread.thread, ns, checkpoint };
  /** @type {{ snapshot: Snapshot, changes: Change[], pruned?: boolean }} */
  const { snapshot: s, changes, pruned } = await read("step", where, page.signal);
  /** @returns {Promise<State>} */
  const state = () => read("state", where, page.signal);
  const problems = h("div");
  const wholeState = () => {
    const into = h("div", { class: "card inset" });
    loader(into)(async () => valueTree((await state()).values));
    return into;
  };
  const unchanged = pruned ? "The checkpoint before this one has been pruned." : s.source === "input" ? "The next step applies the input." : "Nothing changed.";
  const happenings = [
    ...(s.interrupts ?? []).map((q) => notice("warning", [h("b", {}, q.node), ` asks “${q.name}” and waits for an answer.`])),
    ...(s.answered ?? []).map(answerNotice),
    ...(s.signals ?? []).map(({ node, name, value, problem }) =>
      notice(problem ? "warning" : "success", [h("b", {}, node), ` ${problem ? "set aside" : "received"} the signal “${name}” `, h("code", {}, plain(value).slice(0, 500)), problem && `: ${problem}`])),
    s.cancelled_by && notice("warning", [h("b", {}, s.cancelled_by), " stopped the run here."]),
    s.error && !s.tasks?.some((task) => task.error) && notice("error", s.error),
  ];
  return h("div", { class: "stack roomy" },
    h("div", { class: "row" },
      h("h2", { class: "grow clip" }, h("span", { class: "faint" }, `Step ${s.step} `), titleOf(s.source, s.writers)),
      page.info.may.edit && button("fork", "Edit and fork", { onclick: action(problems, () => openFork(thread, s)) }),
    ),
    problems,
    facts({
      Saved: when(s.created),
      By: s.source !== "loop" && s.subject,
      Checkpoint: h("code", { title: s.id }, shortId(s.id)),
      Run: s.run && h("a", { href: href(["thread", thread.thread, "trace"], { run: s.run }), title: "Open its trace" }, h("code", {}, shortId(s.run))),
    }),
    section("Changes", changes.length ? changes.map((change) => changeCard(change, thread.thread)) : h("p", { class: "faint" }, unchanged)),
    section("Next", s.tasks?.length ? h("div", { class: "card" }, batched(s.tasks, 50, (task) => taskRow(thread, task))) : h("p", { class: "faint" }, "Nothing: the run ends here."), happenings),
    fold("Whole state", wholeState),
  );
}

/**
 * @param {ThreadInfo} thread
 * @param {Task} task
 */
function taskRow(thread, task) {
  const inside = task.namespace && task.result && href(["thread", thread.thread, "timeline"], { ns: task.namespace });
  const failures = [...(task.earlier ?? []), task].flatMap((run) => run.result?.errors ?? []);
  const summary = h("div", { class: "row" },
    icon(task.namespace ? "subgraph" : task.arg === undefined ? "node" : "worker"),
    h("b", {}, nodeName(task.node)),
    h("code", { class: "grow clip faint" }, task.arg !== undefined && plain(task.arg).slice(0, 200)),
    inside && h("a", { class: "link", href: inside }, "Open subgraph"),
    task.result && h("span", { class: "faint" }, duration(task.result.duration_ns)),
    badge(task.error ? "failed" : task.done ? "done" : task.result ? "paused" : "pending"),
  );
  return h("div", { class: "task stack" }, summary, failures.map((text, i) => notice("error", `Attempt ${i + 1}: ${text}`)));
}

// A graph beside one of its threads, both following the run as it goes.

import { read } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { nodesOf } from "../lib/format.js";
import { currentRoute, go, href } from "../lib/route.js";
import { createThread, errorOf, pause, runEvents, runsOf, startRun, stopRun } from "../lib/runs.js";
import { graphCanvas } from "../ui/canvas.js";
import { composer } from "../ui/composer.js";
import { button, when } from "../ui/parts.js";
import { questionCard } from "../ui/question.js";
import { questionsChanged } from "../ui/shell.js";
import { action, empty, messageOf, notice } from "../ui/states.js";
import { Transcript } from "../ui/transcript.js";

/** @import { Json, Page, Snapshot, State, ThreadInfo } from "../lib/types.js" */
/** @typedef {Awaited<ReturnType<typeof graphCanvas>>} Canvas */

/**
 * @param {Page} page
 * @param {string} graph
 * @param {ThreadInfo} [thread] without one, a run makes one
 * @param {(status: string) => void} [onStatus]
 */
export async function runView(page, graph, thread, onStatus = () => {}) {
  if (!graph) return empty("play", "Nothing has run here yet", "This thread was created, and has no graph or checkpoint.");
  const canvas = await graphCanvas(page, graph, thread?.thread);
  if (thread) {
    const watcher = new Watcher(page, thread, canvas, onStatus);
    await watcher.refresh();
    watcher.follow();
    return h("div", { class: "split run" }, canvas.element, watcher.element);
  }
  if (page.info.read_only) return canvas.element;
  let id = "";
  const input = composer(canvas.graph, true, async (body) => {
    id ||= await createThread(graph);
    await startRun({ thread: id, graph }, body);
    go(href(["thread", id], { open: currentRoute().params.get("open") }));
  });
  const welcome = input.chats && empty("model", "Start a conversation", "Nodes light up as they run, and the reply streams in here.");
  return h("div", { class: "split run" }, canvas.element, h("aside", { class: "pane", "aria-label": "New run" }, welcome, input.element));
}

class Watcher {
  /** The run that is being followed. */
  run = "";
  status = "";
  /** @type {Map<string, { path: string, state: string }>} The tasks that it has reported, by id. */
  tasks = new Map();
  transcript = new Transcript();
  pending = h("div", { class: "stack" });
  problems = h("div");
  activity = h("div", { class: "activity", role: "status" });
  doing = h("span", { class: "clip grow" });
  reads = 0;

  /**
   * @param {Page} page
   * @param {ThreadInfo} thread
   * @param {Canvas} canvas
   * @param {(status: string) => void} onStatus
   */
  constructor(page, thread, canvas, onStatus) {
    this.page = page;
    this.thread = thread;
    this.canvas = canvas;
    this.onStatus = onStatus;
    this.input = page.info.read_only ? null : composer(canvas.graph, false, (body) => this.start(body));
    // A reversed column keeps the end in view as it grows.
    const content = h("div", { class: "scroll from-end" }, h("div", { class: "stack padded" }, this.transcript.element, this.pending, this.problems));
    this.element = h("aside", { class: "pane", "aria-label": "Thread" }, content, this.activity, this.input?.element);
  }

  /** @param {Json} body */
  async start(body) {
    this.follow(await startRun(this.thread, body));
  }

  /** Shows the thread as it is saved. */
  async refresh() {
    const mine = ++this.reads;
    /** @type {State} */
    const { snapshot, values, inner } = await read("state", { thread: this.thread.thread }, this.page.signal);
    if (mine !== this.reads) return;
    this.transcript.showSaved(values, inner);
    if (this.run && snapshot.status === "sleeping") fill(this.doing, "Sleeping");
    if (this.run) return;
    this.status = snapshot.status;
    this.onStatus(snapshot.status);
    this.canvas.mark(marksOf(snapshot));
    fill(this.pending, this.whatWaits(snapshot));
  }

  /** @param {Snapshot} snapshot */
  whatWaits({ status, error, interrupts = [], next }) {
    const writable = !this.page.info.read_only;
    const goOn = (/** @type {string} */ label) => writable && button("play", label, { onclick: action(this.problems, () => this.start({})) });
    const answer = writable ? (/** @type {Json} */ resume) => this.start({ command: { resume } }) : null;
    return [
      status === "error" && notice("error", error ?? "The last run failed.", goOn("Retry")),
      status === "busy" && notice("info", `Running ${[...new Set(next)].join(", ")}, or waiting to be recovered.`),
      status === "sleeping" && notice("info", ["Sleeping. ", this.thread.due && "It wakes ", this.thread.due && when(this.thread.due)]),
      status === "interrupted" && !interrupts.length && notice("warning", `Stopped before ${[...new Set(next)].join(", ")}.`, goOn("Continue")),
      ...interrupts.map((q) => h("div", { class: "card asks" }, questionCard(q, answer))),
    ];
  }

  /**
   * Watches a run, then any that is queued behind it, until the thread rests.
   * @param {string} [first]
   */
  async follow(first) {
    const { info, signal } = this.page;
    fill(this.problems);
    try {
      for (let known = first, watched = ""; !signal.aborted; known = undefined) {
        const { live, failed } = known || info.read_only ? { live: known, failed: undefined } : await runsOf(this.thread.thread);
        if (this.run) return; // another call has taken over
        if (live && live !== watched) {
          await this.watch((watched = live));
        } else if (this.status === "busy") {
          await pause(1500); // a run from outside the server has no stream
        } else {
          // A short run can end between the first reading and the look for it.
          if (!watched && !info.read_only) await this.refreshIfMoved();
          // A refused input or answer fails the run, and leaves no mark on the thread.
          if (failed && this.status !== "error") fill(this.problems, notice("error", await errorOf(this.thread.thread, failed)));
          return;
        }
        await Promise.all([this.refresh(), this.canvas.refresh()]);
        this.transcript.endStream();
        if (this.status !== "busy") questionsChanged();
      }
    } catch (error) {
      fill(this.problems, notice("error", messageOf(error), button(null, "Reconnect", { onclick: () => this.follow() })));
    }
  }

  async refreshIfMoved() {
    /** @type {ThreadInfo} */
    const now = await read("thread", { thread: this.thread.thread }, this.page.signal);
    if (now.updated !== this.thread.updated) await Promise.all([this.refresh(), this.canvas.refresh()]);
  }

  /** @param {string} run */
  async watch(run) {
    const doing = fill(this.doing, "Running");
    const stop = button("stop", "Stop", { onclick: action(this.problems, () => stopRun(this.thread.thread, run)) });
    this.run = run;
    this.tasks.clear();
    this.onStatus("busy");
    fill(this.pending);
    fill(this.activity, h("span", { class: "spinner" }), doing, stop);
    this.input?.setBusy(true);
    // Saved steps are read on a timer, since a run can make thousands a second.
    let stale = true;
    let reading = false;
    const catchUp = async () => {
      if (!stale || reading) return;
      [stale, reading] = [false, true];
      await this.refresh().catch(() => {}); // the reading after the run reports it
      reading = false;
    };
    const timer = setInterval(catchUp, 400);
    try {
      for await (const { kind, namespace, data } of runEvents(this.thread.thread, run, this.page.signal)) {
        if (kind === "messages") this.transcript.addChunk(data[0]);
        if (kind === "custom") fill(doing, typeof data === "string" ? data : JSON.stringify(data));
        if (kind === "tasks") fill(doing, `Running ${this.noteTask(namespace, data)}`);
        stale ||= kind === "tasks" || kind === "values" || kind === "updates";
      }
    } finally {
      clearInterval(timer);
      this.run = "";
      fill(this.activity);
      this.input?.setBusy(false);
    }
  }

  /**
   * Lights a node, and returns the names of those that run.
   * @param {string[]} namespace
   * @param {Json} task
   */
  noteTask(namespace, task) {
    const ended = task.error ? "failed" : task.interrupts?.length ? "waiting" : "done";
    const path = [...nodesOf(namespace), task.name].join("/");
    const state = "input" in task || "triggers" in task ? "running" : ended;
    this.tasks.delete(task.id);
    this.tasks.set(state === "running" ? task.id : path, { path, state });
    const running = [...this.tasks.values()].filter((t) => t.state === "running");
    this.canvas.mark(new Map([...this.tasks.values(), ...running].map((t) => [t.path, t.state])));
    return [...new Set(running.map((t) => t.path))].join(", ");
  }
}

/** @param {Snapshot} snapshot */
function marksOf({ tasks = [], interrupts = [], status }) {
  const marks = new Map(tasks.filter((task) => !task.done).map((task) => [task.node, task.error ? "failed" : status === "busy" ? "running" : "waiting"]));
  for (const { node } of interrupts) node.split("/").forEach((_, i, names) => marks.set(names.slice(0, i + 1).join("/"), "waiting"));
  return marks;
}

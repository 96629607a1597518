// The pane that follows one thread, whoever changes it.

import { read } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { nodesOf } from "../lib/format.js";
import { plain } from "../lib/json.js";
import { poll } from "../lib/poll.js";
import { answerQuestion, errorOf, runEvents, runsOf, startRun, stopRun, wasRefused } from "../lib/runs.js";
import { composer } from "../ui/composer.js";
import { choose } from "../ui/dialog.js";
import { button, when } from "../ui/parts.js";
import { Questions } from "../ui/question.js";
import { questionsChanged } from "../ui/shell.js";
import { action, keepingUp, messageOf, notice } from "../ui/states.js";
import { Transcript } from "../ui/transcript.js";
import { openRepair } from "./fork.js";
import { Waits } from "./waits.js";

/** @import { graphCanvas } from "../ui/canvas.js" */
/** @import { Json, Page, Run, Snapshot, State, ThreadInfo } from "../lib/types.js" */
/** @typedef {Awaited<ReturnType<typeof graphCanvas>>} Canvas */

export class Watcher {
  /** The run whose stream is being read. */
  run = "";
  /** @type {Set<string>} The runs that this page has started. */
  started = new Set();
  /** @type {Set<string>} The runs whose streams have ended. */
  ended = new Set();
  /** The thread's row as it was when the thread was last read, or "" if that is due. */
  version = "";
  /** @type {Snapshot | undefined} */
  snapshot;
  /** @type {Map<string, { path: string, state: string }>} The tasks that the run has reported, by id. */
  tasks = new Map();
  standing = h("div");
  steering = h("div", { class: "stack" });
  queue = h("div");
  lastRun = h("div");
  problems = h("div");
  connection = h("div");
  activity = h("div", { class: "activity", role: "status" });
  doing = h("span", { class: "clip grow" });
  /** How many readings of the state have begun, and which of them is shown. */
  reads = 0;
  shown = 0;

  /**
   * @param {Page} page
   * @param {ThreadInfo} thread
   * @param {Canvas} canvas
   * @param {(status: string) => void} onStatus
   */
  constructor(page, thread, canvas, onStatus) {
    const { may } = page.info;
    this.page = page;
    this.thread = thread;
    this.canvas = canvas;
    this.onStatus = onStatus;
    this.pollNow = poll(2000, page.signal, keepingUp(this.connection, () => this.catchUp()));
    this.transcript = new Transcript(thread.thread);
    this.questions = new Questions(may.answer ? (id, value) => this.answer(id, value) : null);
    this.waits = new Waits(page, thread.thread, () => this.lookAgain());
    this.input = may.run ? composer(canvas.graph, may.configure, false, (body) => this.send(body)) : null;
    const parts = [this.transcript.element, this.steering, this.standing, this.waits.element, this.questions.element, this.queue, this.lastRun, this.problems, this.connection];
    // A reversed column keeps the end in view as it grows.
    const content = h("div", { class: "scroll from-end" }, h("div", { class: "stack padded" }, parts));
    this.element = h("aside", { class: "pane", "aria-label": "Thread" }, content, this.activity, this.input?.element);
  }

  lookAgain() {
    this.version = "";
    this.pollNow();
  }

  /** @param {string} run one that this page has just started */
  follow(run) {
    this.started.add(run);
    fill(this.problems);
    fill(this.lastRun);
    if (!this.run) this.watch(run);
  }

  /** @param {Json} body */
  async start(body) {
    this.follow(await startRun(this.thread, body));
  }

  /**
   * @param {string} question
   * @param {Json} value
   */
  async answer(question, value) {
    const run = await answerQuestion(this.thread, question, value);
    if (!run) {
      fill(this.problems, notice("warning", "That question was no longer waiting, so your answer was not sent."));
      return this.lookAgain();
    }
    this.questions.hide(question);
    this.follow(run);
  }

  /**
   * Sends input. It joins an unfinished run, and withdraws a question only if the person says so.
   * @param {Json} body
   */
  async send(body) {
    await this.refresh();
    const { status, interrupts } = this.snapshot ?? {};
    let how = this.run || status === "busy" || status === "sleeping" ? "steer" : "start";
    if (how === "start" && interrupts?.length) {
      const about = "New input takes the place of the step that asks, and its question is withdrawn. It can also wait until the question has been answered.";
      how = await choose("A question is waiting", about, { start: "Withdraw it and send", steer: "Send after the answer" });
    }
    if (how === "start") await this.start(body);
    if (how === "steer") {
      this.started.add(await startRun(this.thread, { ...body, multitask_strategy: "steer" }));
      this.lookAgain();
    }
    return how !== "";
  }

  /** Reads the thread again if its row has changed, and follows any run that it has. */
  async catchUp() {
    /** @type {ThreadInfo} */
    const now = await read("thread", { thread: this.thread.thread }, this.page.signal);
    const version = `${now.status} ${now.updated}`;
    // A run from outside the server has no stream, and its steps leave the row as it is.
    const moved = version !== this.version || (now.status === "busy" && !this.run);
    if (!moved) {
      if (this.waits.children.hasChildNodes()) await this.waits.refreshChildren();
      return;
    }
    const isFirst = !this.snapshot;
    this.thread = { ...now, graph: this.thread.graph };
    this.version = version;
    try {
      await this.readAll(isFirst);
    } catch (error) {
      this.version = "";
      throw error;
    }
  }

  /** @param {boolean} isFirst whether the page is being opened */
  async readAll(isFirst) {
    const { live, steering, newest } = this.page.info.read_only ? { steering: [] } : await runsOf(this.thread.thread);
    if (live?.status === "running" && !this.run && !this.ended.has(live.run_id)) this.watch(live.run_id);
    const queued = live?.status === "pending" && live.run_id !== this.run ? live : undefined;
    // A run that waits leaves the row as it is, also when it is cancelled.
    if (queued) this.version = "";
    fill(this.queue, queued && notice("info", "Another run waits for its turn.", this.stopButton(queued.run_id)));
    await Promise.all([this.refresh(), isFirst || this.canvas.refresh()]);
    await this.waits.refreshChildren();
    fill(this.steering, steering.filter((run) => this.waitsToJoin(run)).map(steeringNotice));
    if (this.run) return;
    this.transcript.endStream();
    this.questions.hide("");
    fill(this.lastRun, newest && this.failureOf(newest));
    if (!isFirst) questionsChanged();
  }

  /** @param {Run} run one that steers */
  waitsToJoin(run) {
    if (this.transcript.savedIds.has(run.kwargs?.input?.messages?.[0]?.id)) return false;
    // Beside a question the run ends at once, and the thread keeps its input until the next step.
    const isKept = run.status === "success" && Date.parse(run.created_at) > Date.parse(this.snapshot?.created ?? "");
    return run.status === "pending" || isKept;
  }

  /**
   * Says why the newest run failed, if that has left no mark on the thread.
   * @param {Run} run
   */
  failureOf(run) {
    if (run.status !== "error" || Date.parse(run.updated_at) < Date.parse(this.thread.updated)) return null;
    if (!wasRefused(run)) return this.snapshot?.status !== "error" && notice("error", errorOf(run));
    // A late answer is of concern only to whoever gave it.
    if (run.kwargs?.command && !this.started.has(run.run_id)) return null;
    return notice("warning", `The last request was refused, and changed nothing: ${errorOf(run)}`);
  }

  /** Shows the thread as it is saved. */
  async refresh() {
    const mine = ++this.reads;
    /** @type {State} */
    const { snapshot, values, inner, refusals } = await read("state", { thread: this.thread.thread }, this.page.signal);
    if (mine < this.shown) return;
    this.shown = mine;
    this.snapshot = snapshot;
    this.transcript.showSaved(values, inner);
    this.questions.show(snapshot.interrupts ?? [], refusals);
    this.waits.show(snapshot);
    const sleeps = snapshot.status === "sleeping";
    const streams = this.run !== "" && !sleeps;
    this.onStatus(streams ? "busy" : snapshot.status);
    this.input?.setSteering(streams || sleeps || snapshot.status === "busy");
    fill(this.standing, !streams && this.standingOf(snapshot));
    if (sleeps) fill(this.doing, "Sleeping");
    if (!streams) this.canvas.mark(marksOf(snapshot));
  }

  /**
   * Says why the thread stands where it does, with the ways on.
   * @param {Snapshot} snapshot
   */
  standingOf({ status, error, interrupts = [], waits = [], next, cancelled_by }) {
    const { may } = this.page.info;
    const nodes = [...new Set(next)].join(", ");
    const goOn = (/** @type {string} */ label) => may.edit && button("play", label, { onclick: action(this.problems, () => this.start({})) });
    const repair = may.edit && button(null, "Fix the state", { onclick: action(this.problems, () => openRepair(this.thread, (body) => this.start(body))) });
    const { due } = this.thread;
    if (status === "error") return notice("error", error ?? "The last run failed.", h("div", { class: "row" }, goOn("Retry"), repair));
    if (status === "busy") return notice("info", `Running ${nodes}, or waiting to be recovered.`);
    if (status === "sleeping" && !waits.length) return notice("info", ["Sleeping. ", due && "It wakes ", due && when(due)]);
    if (status === "interrupted" && !interrupts.length) return notice("warning", `Stopped ${cancelled_by ? `by ${cancelled_by} ` : ""}before ${nodes}.`, goOn("Continue"));
    return null;
  }

  /** @param {string} run */
  stopButton(run) {
    return this.page.info.may.stop && button("stop", "Stop", { onclick: action(this.problems, () => stopRun(this.thread.thread, run)) });
  }

  /**
   * Shows a run's stream from its start to its end.
   * @param {string} run
   */
  async watch(run) {
    this.run = run;
    this.tasks.clear();
    this.transcript.endStream(); // a stream that is read again brings its text again
    this.onStatus("busy");
    this.input?.setSteering(true);
    fill(this.standing);
    fill(this.activity, h("span", { class: "spinner" }), fill(this.doing, "Running"), this.stopButton(run));
    try {
      await this.readStream(run);
      this.ended.add(run);
    } catch (error) {
      fill(this.connection, notice("error", messageOf(error)));
    }
    this.run = "";
    fill(this.activity);
    this.version = "";
    // After a failure the next poll tries again, and not at once.
    if (this.ended.has(run)) this.pollNow();
  }

  /** @param {string} run */
  async readStream(run) {
    // Saved steps are read on a timer, since a run can make thousands a second.
    let stale = true;
    const reading = new AbortController();
    poll(400, reading.signal, keepingUp(this.connection, async () => {
      if (!stale) return;
      stale = false;
      await this.refresh();
    }));
    try {
      for await (const { kind, namespace, data } of runEvents(this.thread.thread, run, this.page.signal)) {
        if (kind === "messages") this.transcript.addChunk(data[0]);
        if (kind === "custom") fill(this.doing, plain(data));
        if (kind === "tasks") fill(this.doing, `Running ${this.noteTask(namespace, data)}`);
        // After a takeover, the node that was running streams again.
        if (kind === "metadata") this.transcript.endStream();
        stale ||= kind === "tasks" || kind === "values" || kind === "updates";
      }
    } finally {
      reading.abort();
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

/** @param {Run} run */
function steeringNotice(run) {
  const input = run.kwargs?.input;
  return notice("info", ["This will join the run at its next step: ", h("b", {}, plain(input?.messages?.[0]?.content ?? input ?? "").slice(0, 500))]);
}

// What a thread waits for besides answers: signals, and its children.

import { read } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { shortId } from "../lib/format.js";
import { parseLoosely } from "../lib/json.js";
import { href } from "../lib/route.js";
import { sendSignal } from "../lib/runs.js";
import { icon } from "../ui/icons.js";
import { badge, button, section, when } from "../ui/parts.js";
import { action, notice } from "../ui/states.js";

/** @import { Page, Snapshot, ThreadInfo, Wait } from "../lib/types.js" */

export class Waits {
  signals = h("div", { class: "stack" });
  children = h("div");
  element = h("div", { class: "stack" }, this.signals, this.children);
  /** @type {Map<string, HTMLElement>} Forms by what they are for, so that what has been typed stays. */
  forms = new Map();
  /** @type {Set<string | undefined>} */
  awaited = new Set();
  childrenText = "";

  /**
   * @param {Page} page
   * @param {string} thread
   * @param {() => void} onSent
   */
  constructor(page, thread, onSent) {
    this.page = page;
    this.thread = thread;
    this.onSent = onSent;
  }

  /** @param {Snapshot} snapshot */
  show({ id, waits = [], signals = [] }) {
    this.awaited = new Set(waits.map((wait) => wait.child));
    const forms = new Map(waits.filter((wait) => wait.signal).map((wait) => {
      const setAside = signals.findLast((signal) => signal.name === wait.signal && signal.problem)?.problem;
      const key = JSON.stringify([id, wait, signals.length]);
      return [key, this.forms.get(key) ?? this.signalForm(wait, setAside)];
    }));
    if (String([...forms.keys()]) !== String([...this.forms.keys()])) fill(this.signals, [...forms.values()]);
    this.forms = forms;
  }

  /**
   * @param {Wait} wait
   * @param {string} [setAside] why the last such signal could not be used
   */
  signalForm({ node, signal = "", deadline }, setAside) {
    const outcome = h("div", {}, setAside && notice("warning", `The last one was set aside: ${setAside}`));
    const value = h("textarea", { class: "code", rows: 1, placeholder: "Its value, as JSON or words", "aria-label": `Value of ${signal}` });
    const onsubmit = action(outcome, async () => {
      if (!value.value.trim()) throw new Error("Enter its value, or null for none.");
      await sendSignal(this.thread, signal, parseLoosely(value.value));
      value.value = "";
      fill(outcome, notice("success", "The signal has been sent."));
      this.onSent();
    });
    return h("form", { class: "card wait stack", onsubmit },
      h("p", { class: "row" }, icon("clock"), h("span", {}, h("code", {}, node), " waits for the signal ", h("b", {}, signal), deadline && [", and gives up ", when(deadline)], ".")),
      this.page.info.may.signal && h("div", { class: "row" }, value, button(null, "Send signal", { type: "submit" })),
      outcome,
    );
  }

  /** Lists the thread's latest children. */
  async refreshChildren() {
    const metadata = `parent_thread_id=${JSON.stringify(this.thread)}`;
    /** @type {{ items: ThreadInfo[], next?: unknown }} */
    const { items, next } = await read("threads", { metadata }, this.page.signal);
    const text = JSON.stringify([items, [...this.awaited]]);
    if (text === this.childrenText) return;
    this.childrenText = text;
    const rows = items.map((child) => h("a", { class: "kin", href: href(["thread", child.thread]) },
      h("b", {}, child.graph),
      h("code", { class: "grow clip faint" }, shortId(child.thread)),
      this.awaited.has(child.thread) && h("span", { class: "faint" }, "awaited"),
      badge(child.status),
    ));
    const all = Boolean(next) && h("a", { class: "link", href: href(["threads"], { metadata }) }, "Show all");
    fill(this.children, rows.length > 0 && section("Child threads", h("div", { class: "card" }, rows), all));
  }
}

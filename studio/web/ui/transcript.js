import { fill, h } from "../lib/dom.js";
import { isMessages, plain } from "../lib/json.js";
import { markdown } from "./markdown.js";
import { message } from "./messages.js";
import { fold, section } from "./parts.js";
import { valueTree } from "./value.js";

/** @import { Json } from "../lib/types.js" */

const pageSize = 100;
const maxBrief = 10;

/** A thread's state: its conversation if it has one, followed by the replies that are streaming in. */
export class Transcript {
  fields = h("div");
  saved = h("div", { class: "messages" });
  live = h("div", { class: "messages streaming" });
  element = h("div", { class: "stack", role: "log", "aria-label": "State" }, this.fields, this.saved, this.live);
  /** @type {Map<string, HTMLElement>} Elements by their content, so that what is unfolded stays so. */
  drawn = new Map();
  /** @type {Set<string>} */
  savedIds = new Set();
  /** @type {Map<string, { message: Json, element: HTMLElement }>} */
  streams = new Map();
  fieldsText = "";
  shown = pageSize;

  /**
   * @param {string} thread
   * @param {boolean} [brief] whether to start with only the last turn of the conversation
   */
  constructor(thread, brief = false) {
    this.thread = thread;
    this.brief = brief;
  }

  /**
   * @param {Record<string, Json>} values
   * @param {Json} inner the messages of an unfinished subgraph
   */
  showSaved(values, inner) {
    const { messages, ...others } = values;
    /** @type {Json[]} */
    const all = isMessages(messages) ? [...messages] : [];
    this.showFields(all.length ? others : values, all.length > 0);
    this.savedIds = new Set(all.map((m) => m.id));
    for (const m of isMessages(inner) ? inner : []) {
      if (!this.savedIds.has(m.id)) all.push(m);
      this.savedIds.add(m.id);
    }
    if (this.brief) this.shown = Math.min(all.length - all.findLastIndex((m) => m.type === "human"), maxBrief);
    const elements = all.slice(-this.shown).map((m, i) => {
      const key = JSON.stringify([m.id ?? i, m]);
      return /** @type {const} */ ([key, this.drawn.get(key) ?? message(m, this.thread)]);
    });
    this.drawn = new Map(elements);
    const onclick = () => {
      this.brief = false;
      this.shown += pageSize;
      this.showSaved(values, inner);
    };
    fill(this.saved, all.length > this.shown && h("button", { class: "link", onclick }, "Show earlier messages"), [...this.drawn.values()]);
    for (const id of this.streams.keys()) if (this.savedIds.has(id)) this.drop(id);
  }

  /**
   * @param {Record<string, Json>} values
   * @param {boolean} folded
   */
  showFields(values, folded) {
    const text = JSON.stringify(values);
    if (text === this.fieldsText) return;
    this.fieldsText = text;
    const open = this.fields.querySelector("details")?.open;
    fill(this.fields, text !== "{}" && (folded ? fold("Other state", () => fieldsOf(values), open) : section("State", fieldsOf(values))));
  }

  /** @param {Json} chunk a piece of a model's reply, or a whole message */
  addChunk(chunk) {
    if (this.savedIds.has(chunk.id)) return;
    const stream = this.streams.get(chunk.id) ?? { message: { type: chunk.type, name: chunk.name, content: "", tool_calls: [] }, element: h("div") };
    if (!this.streams.has(chunk.id)) this.live.append(stream.element);
    this.streams.set(chunk.id, stream);
    const m = stream.message;
    if (chunk.type !== "ai") {
      stream.message = chunk;
    } else {
      m.content += [chunk.content].flat().map((part) => (typeof part === "string" ? part : (part?.text ?? ""))).join("");
      for (const piece of chunk.tool_call_chunks ?? []) {
        const call = (m.tool_calls[piece.index] ??= { name: piece.name, args: "" });
        call.args += plain(piece.args ?? "");
      }
      if (!chunk.tool_call_chunks?.length && chunk.tool_calls?.length) m.tool_calls = chunk.tool_calls;
    }
    fill(stream.element, message(stream.message, this.thread, true));
  }

  /** Drops what was streamed and never saved here, such as a failed attempt's reply. */
  endStream() {
    for (const id of this.streams.keys()) this.drop(id);
  }

  /** @param {string} id */
  drop(id) {
    this.streams.get(id)?.element.remove();
    this.streams.delete(id);
  }
}

/**
 * Shows a state's fields, and below them those that hold a document.
 * @param {Record<string, Json>} values
 */
function fieldsOf(values) {
  const isDocument = (/** @type {Json} */ value) => typeof value === "string" && /^(#{1,6} .*\r?\n|```)/m.test(value);
  const fields = Object.entries(values);
  const others = fields.filter(([, value]) => !isDocument(value));
  const documents = fields.filter(([, value]) => isDocument(value)).map(([name, text]) =>
    h("div", { class: "card document" }, h("header", {}, h("code", {}, name)), h("div", { class: "inset", tabindex: 0 }, markdown(text))));
  return h("div", { class: "stack" }, others.length > 0 && valueTree(Object.fromEntries(others), documents.length ? 0 : 1), documents);
}

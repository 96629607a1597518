import { h } from "../lib/dom.js";
import { compact } from "../lib/format.js";
import { isContainer, isMessages, parseLoosely, plain } from "../lib/json.js";
import { icon } from "./icons.js";
import { fold } from "./parts.js";
import { batched } from "./states.js";
import { longText, valueTree } from "./value.js";

/** @import { Json } from "../lib/types.js" */

/**
 * Shows a list of messages as a conversation, and anything else as a tree.
 * @param {Json} value
 */
export const valueOf = (value) => (isMessages(value) ? h("div", { class: "messages" }, batched(value, 50, message)) : valueTree(value));

/** @param {Json} m a message in LangChain's form */
export function message(m) {
  if (m.type === "tool") {
    const result = typeof m.content === "string" ? parseLoosely(m.content) : m.content;
    const failed = m.status === "error";
    const summary = [icon(failed ? "alert" : "check"), h("b", {}, plain(m.name ?? "tool")), h("span", { class: "clip" }, plain(m.content).slice(0, 200))];
    return h("div", { class: `message call ${failed ? "failed" : "result"}` }, fold(summary, () => valueTree(result)));
  }
  const tokens = m.usage_metadata?.total_tokens;
  const speaker = plain(m.name ?? { human: "User", ai: "Assistant" }[/** @type {"ai"} */ (m.type)] ?? "System");
  const calls = [m.tool_calls, m.invalid_tool_calls].flat().filter(isContainer);
  return h("div", { class: "message", "data-role": m.type },
    h("div", { class: "speaker" }, m.type === "ai" && icon("model"), speaker, typeof tokens === "number" && h("span", { class: "faint" }, `${compact(tokens)} tokens`)),
    (Array.isArray(m.content) ? m.content : [m.content]).map(block),
    calls.map(toolCall),
  );
}

/** @param {Json} part */
function block(part) {
  const text = part?.type === "text" ? part.text : part;
  if (!isContainer(text)) return Boolean(text) && h("p", { class: "said" }, longText(plain(text)));
  // An image is not fetched or shown: its address is the sender's choice.
  return h("div", { class: "call" }, fold(h("b", {}, plain(part.type ?? "attachment")), () => valueTree(part)));
}

/** @param {Json} call */
function toolCall(call) {
  const summary = [icon("tool"), h("b", {}, plain(call.name ?? "")), h("span", { class: "clip" }, plain(call.args ?? {}).slice(0, 200))];
  return h("div", { class: "call" }, fold(summary, () => valueTree(call.args)));
}

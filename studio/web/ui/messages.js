import { h } from "../lib/dom.js";
import { compact } from "../lib/format.js";
import { isContainer, isMessages, parseLoosely, plain } from "../lib/json.js";
import { icon } from "./icons.js";
import { attachedImage } from "./image.js";
import { markdown } from "./markdown.js";
import { fold } from "./parts.js";
import { batched } from "./states.js";
import { longText, valueTree } from "./value.js";

/** @import { Json } from "../lib/types.js" */

/**
 * Shows a list of messages as a conversation, and anything else as a tree.
 * @param {Json} value
 * @param {string} thread the one that holds their attachments
 */
export const valueOf = (value, thread) =>
  isMessages(value) ? h("div", { class: "messages" }, batched(value, 50, (m) => message(m, thread))) : valueTree(value);

/**
 * @param {Json} m a message in LangChain's form
 * @param {string} thread
 * @param {boolean} [verbatim] whether its text stays plain, and is not rendered as Markdown
 */
export function message(m, thread, verbatim = false) {
  if (m.type === "tool") {
    const result = typeof m.content === "string" ? parseLoosely(m.content) : m.content;
    const failed = m.status === "error";
    const summary = [icon(failed ? "alert" : "check"), h("b", {}, plain(m.name ?? "tool")), h("span", { class: "clip" }, plain(m.content).slice(0, 200))];
    const images = Array.isArray(m.content) ? m.content.map((/** @type {Json} */ part) => attachedImage(part, thread)) : [];
    return h("div", { class: `message call ${failed ? "failed" : "result"}` }, fold(summary, () => valueTree(result)), images);
  }
  const tokens = m.usage_metadata?.total_tokens;
  const speaker = plain(m.name ?? { human: "User", ai: "Assistant" }[/** @type {"ai"} */ (m.type)] ?? "System");
  const calls = [m.tool_calls, m.invalid_tool_calls].flat().filter(isContainer);
  return h("div", { class: "message", "data-role": m.type },
    h("div", { class: "speaker" }, m.type === "ai" && icon("model"), speaker, typeof tokens === "number" && h("span", { class: "faint" }, `${compact(tokens)} tokens`)),
    (Array.isArray(m.content) ? m.content : [m.content]).map((/** @type {Json} */ part) => block(part, thread, verbatim)),
    calls.map(toolCall),
  );
}

/**
 * @param {Json} part
 * @param {string} thread
 * @param {boolean} verbatim
 */
function block(part, thread, verbatim) {
  const text = part?.type === "text" ? part.text : part;
  if (isContainer(text)) {
    return attachedImage(part, thread) ?? h("div", { class: "call" }, fold(h("b", {}, plain(part.type ?? "attachment")), () => valueTree(part)));
  }
  if (!text) return null;
  return verbatim ? h("p", { class: "said" }, longText(plain(text))) : markdown(plain(text));
}

/** @param {Json} call */
function toolCall(call) {
  const summary = [icon("tool"), h("b", {}, plain(call.name ?? "")), h("span", { class: "clip" }, plain(call.args ?? {}).slice(0, 200))];
  return h("div", { class: "call" }, fold(summary, () => valueTree(call.args)));
}

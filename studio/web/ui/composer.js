import { h } from "../lib/dom.js";
import { newId } from "../lib/runs.js";
import { field } from "./form.js";
import { icon } from "./icons.js";
import { button, fold } from "./parts.js";
import { action } from "./states.js";

/** @import { Graph, Json } from "../lib/types.js" */

/**
 * Takes a run's input: a message if the graph has a conversation, and a form for the rest.
 * @param {Graph} graph
 * @param {boolean} configures whether the caller may choose settings
 * @param {boolean} fresh whether it starts a thread
 * @param {(body: Json) => Promise<boolean>} run gives false if the person has thought better of it
 */
export function composer(graph, configures, fresh, run) {
  const { messages, ...others } = graph.input?.properties ?? {};
  const chats = messages?.type === "array" && messages.items?.type !== "string";
  const properties = chats ? others : (graph.input?.properties ?? {});
  const input = Object.keys(properties).length ? field({ type: "object", properties }, "") : null;
  const settings = configures && graph.settings ? field(graph.settings, "Settings") : null;
  const fields = h("div", { class: "stack fields" }, input?.element, settings?.element);
  const text = h("textarea", { id: "message", rows: 1, placeholder: "Send a message", "aria-label": "Message" });
  const problems = h("div");
  const submit = chats
    ? h("button", { class: "button primary square", "aria-label": "Send" }, icon("send"))
    : button("play", "Run", { type: "submit", class: "button primary" });

  // A message keeps its id until it has been sent, so that sending it again is the same request.
  let id = newId();
  const onsubmit = action(problems, async () => {
    const said = text.value.trim();
    const entered = input?.read();
    if (chats && !said && !entered) return;
    const sent = await run({ input: { ...entered, ...(said && { messages: [{ type: "human", content: said, id }] }) }, context: settings?.read() });
    if (!sent) return;
    id = newId();
    // Input is added to the state, so it must not go again with the next message.
    element.reset();
    for (const details of element.querySelectorAll("details")) details.open = false;
  });
  text.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    element.requestSubmit();
  });

  const element = h("form", { class: "composer stack", onsubmit });
  if (chats) {
    if (fields.hasChildNodes()) element.append(fold("More input", () => fields));
    element.append(problems, h("div", { class: "prompt" }, text, submit));
  } else if (fresh) {
    element.classList.add("whole");
    element.append(h("h2", {}, "New run"), fields, problems, h("div", {}, submit));
  } else {
    element.append(fold("Run with new input", () => h("div", { class: "stack" }, fields, h("div", {}, submit))), problems);
  }
  /** @param {boolean} steers whether input would now join an unfinished run */
  const setSteering = (steers) => (text.placeholder = steers ? "Steer the run with a message" : "Send a message");
  return { element, chats, setSteering };
}

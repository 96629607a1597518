import { h } from "../lib/dom.js";
import { nodeName } from "../lib/format.js";
import { isContainer } from "../lib/json.js";
import { go, href } from "../lib/route.js";
import { checkpointOf, saveEdit, startRun } from "../lib/runs.js";
import { field } from "../ui/form.js";
import { button, select } from "../ui/parts.js";
import { action } from "../ui/states.js";

/** @import { Json, State, ThreadInfo } from "../lib/types.js" */

/**
 * Opens a dialog that edits a checkpoint's state and starts a branch from it.
 * @param {ThreadInfo} thread
 * @param {State} state
 */
export function openFork(thread, { snapshot, values }) {
  const editors = Object.entries(values).map(([name, value]) => {
    const editor = { name, value, touched: false, ...field(isContainer(value) ? {} : { type: typeof value }, name, value, true) };
    editor.element.addEventListener("input", () => (editor.touched = true));
    return editor;
  });
  // A field that has no value yet has no editor of its own.
  const added = field({ description: 'Fields that have no value yet, such as {"name": "value"}' }, "Other fields");
  const writers = snapshot.writers ?? [];
  const as = select({ "aria-label": "Edit as" }, writers.map((name) => [name, nodeName(name)]), null);
  const problems = h("div");

  /** @returns {Promise<Json>} the edited checkpoint, or null without an edit */
  async function save() {
    /** @type {[string, Json][]} */
    const edits = editors.filter((e) => e.touched).map((e) => [e.name, e.read()]);
    const others = added.read() ?? {};
    if (!isContainer(others) || Array.isArray(others)) throw new Error("Other fields: enter a JSON object");
    edits.push(...Object.entries(others));
    return edits.length ? saveEdit(thread.thread, snapshot, edits, as.value) : null;
  }
  const saveOnly = action(problems, async () => {
    if (!(await save())) throw new Error("Nothing has been edited. To run this step again as it is, choose “Fork and run”.");
    go(href(["thread", thread.thread, "timeline"], { ns: snapshot.namespace }));
  });
  const saveAndRun = action(problems, async () => {
    await startRun(thread, { checkpoint: (await save()) ?? checkpointOf(snapshot) });
    go(href(["thread", thread.thread]));
  });

  /** @type {HTMLDialogElement} */
  const dialog = h("dialog", { "aria-labelledby": "fork-title", onclose: () => dialog.remove() },
    h("header", {},
      h("h2", { id: "fork-title" }, `Fork from step ${snapshot.step}`),
      h("p", { class: "about" }, "A new branch starts here, with any edits. The old one stays as it is."),
    ),
    h("div", { class: "scroll stack" }, editors.map((e) => e.element), added.element),
    problems,
    h("footer", { class: "row" },
      h("label", { class: "row grow faint", title: "That node's edges choose what runs next." }, writers.length > 0 && ["Edit as", as]),
      button(null, "Cancel", { onclick: () => dialog.close() }),
      button(null, "Save only", { onclick: saveOnly }),
      button("fork", "Fork and run", { class: "button primary", onclick: saveAndRun }),
    ),
  );
  document.querySelector("main")?.append(dialog);
  dialog.showModal();
}

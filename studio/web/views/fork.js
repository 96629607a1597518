// The dialogs that edit a thread's state.

import { read } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { nodeName } from "../lib/format.js";
import { isContainer } from "../lib/json.js";
import { go, href } from "../lib/route.js";
import { checkpointOf, replacing, saveEdit, startRun } from "../lib/runs.js";
import { openDialog } from "../ui/dialog.js";
import { field } from "../ui/form.js";
import { button, select } from "../ui/parts.js";
import { action } from "../ui/states.js";

/** @import { Json, Snapshot, State, ThreadInfo } from "../lib/types.js" */

// The server's name for all the nodes that made a checkpoint. As those, an edit keeps their joins and jumps.
const allWriters = "__writers__";

/**
 * Returns a form for the fields that may be written. Its read gives the values of an update, or null without an edit.
 * @param {State} state
 */
function stateEditor({ values, writable }) {
  const names = writable ?? [];
  const editors = names.filter((name) => name in values).map((name) => {
    const value = values[name];
    const editor = { name, value, touched: false, ...field(isContainer(value) ? {} : { type: typeof value }, name, value, true) };
    editor.element.addEventListener("input", () => (editor.touched = true));
    return editor;
  });
  const unset = names.filter((name) => !(name in values));
  const added = unset.length > 0 ? field({ description: `These have no value yet: ${unset.join(", ")}. Write {"${unset[0]}": …}` }, "Other fields") : null;

  function read() {
    const others = added?.read() ?? {};
    if (!isContainer(others) || Array.isArray(others)) throw new Error("Other fields: enter a JSON object");
    const unknown = Object.keys(others).find((name) => !names.includes(name));
    if (unknown !== undefined) throw new Error(`Other fields: there is no field “${unknown}” to write. The fields are ${names.join(", ")}.`);
    /** @type {[string, Json][]} */
    const entered = editors.filter((e) => e.touched).map((e) => [e.name, e.read()]);
    const edits = [...entered, ...Object.entries(others)].filter(([name, value]) => JSON.stringify(value) !== JSON.stringify(values[name]));
    return edits.length ? replacing(edits) : null;
  }
  return { element: h("div", { class: "scroll stack" }, editors.map((e) => e.element), added?.element), read };
}

/**
 * Returns a function that saves an edit of a checkpoint, and saves the same edit only once.
 * @param {string} thread
 * @param {Snapshot} from
 */
function saverOf(thread, from) {
  /** @returns {Promise<Snapshot>} */
  const readHead = async () => (await read("state", { thread, ns: from.namespace })).snapshot;
  /** @type {{ edit: string, headBefore: string, saved?: Json } | undefined} */
  let last;
  /** @type {(values: Json, node: string) => Promise<Json>} */
  return async (values, node) => {
    const edit = JSON.stringify([values, node]);
    if (last?.edit === edit && last.saved) return last.saved;
    const head = await readHead();
    const replyWasLost = last?.edit === edit && head.id !== last.headBefore && head.parent === from.id && head.source === "update";
    last = { edit, headBefore: head.id };
    last.saved = replyWasLost ? checkpointOf(head) : await saveEdit(thread, from, values, node);
    return last.saved;
  };
}

/**
 * Opens a dialog that edits a checkpoint's state and starts a branch from it.
 * @param {ThreadInfo} thread
 * @param {Snapshot} snapshot
 */
export async function openFork(thread, snapshot) {
  const where = { thread: thread.thread, ns: snapshot.namespace };
  /** @type {State} */
  const live = await read("state", where).catch(() => null); // a fork is also the way out of a damaged head
  // An edit of the head comes after what its finished tasks wrote, so it must start from that.
  const editor = stateEditor(live?.snapshot.id === snapshot.id ? live : await read("state", { ...where, checkpoint: snapshot.id }));
  const writers = (snapshot.writers ?? []).map(nodeName);
  /** @type {[string, string][]} */
  const alone = (snapshot.writers ?? []).map((name) => [name, `only ${nodeName(name)}`]);
  const as = select({ "aria-label": "Edit as" }, [[allWriters, writers.join(", ")], ...alone], null);
  const save = saverOf(thread.thread, snapshot);
  const problems = h("div");

  const saveOnly = action(problems, async () => {
    const values = editor.read();
    if (!values) throw new Error("Nothing has been edited. To run this step again as it is, choose “Fork and run”.");
    await save(values, as.value);
    go(href(["thread", thread.thread, "timeline"], { ns: snapshot.namespace }));
  });
  const saveAndRun = action(problems, async () => {
    const values = editor.read();
    await startRun(thread, { checkpoint: values ? await save(values, as.value) : checkpointOf(snapshot) });
    go(href(["thread", thread.thread]));
  });
  const dialog = openDialog(`Fork from step ${snapshot.step}`, "A new branch starts here, with any edits. The old one stays as it is.",
    editor.element,
    problems,
    h("footer", { class: "row" },
      h("label", { class: "row grow faint", title: "Those nodes' edges choose what runs next." }, writers.length > 1 && ["Edit as", as]),
      button(null, "Cancel", { onclick: () => dialog.close() }),
      button(null, "Save only", { onclick: saveOnly }),
      button("fork", "Fork and run", { class: "button primary", onclick: saveAndRun }),
    ),
  );
}

/**
 * Returns the state that a failed node was given, in whichever subgraph it is.
 * @param {string} thread
 * @param {string} [ns]
 * @returns {Promise<State>}
 */
async function stateAtFailure(thread, ns) {
  /** @type {State} */
  const { snapshot } = await read("state", { thread, ns });
  const inner = snapshot.tasks?.find((task) => task.error && !task.done && task.namespace);
  const deeper = inner && (await stateAtFailure(thread, inner.namespace));
  if (deeper?.snapshot.error) return deeper;
  return read("state", { thread, ns, checkpoint: snapshot.id });
}

/**
 * Opens a dialog that edits a failed thread's state and runs its unfinished tasks again.
 * @param {ThreadInfo} thread
 * @param {(body: Json) => Promise<unknown>} start
 */
export async function openRepair(thread, start) {
  const state = await stateAtFailure(thread.thread);
  const editor = stateEditor(state);
  const problems = h("div");
  const retry = action(problems, async () => {
    const update = editor.read();
    if (!update) throw new Error("Nothing has been edited. To try again as it is, cancel and choose “Retry”.");
    await start({ command: { update }, checkpoint: checkpointOf(state.snapshot) });
    dialog.close();
  });
  const dialog = openDialog("Fix the state and retry", "What failed runs again on this state. Tasks that had finished do not, and their writes are added afterwards. Results of Once are kept.",
    editor.element,
    problems,
    h("footer", { class: "row" },
      h("span", { class: "grow" }),
      button(null, "Cancel", { onclick: () => dialog.close() }),
      button("play", "Save and retry", { class: "button primary", onclick: retry }),
    ),
  );
}

// A graph beside one of its threads, both following the run as it goes.

import { h } from "../lib/dom.js";
import { currentRoute, go, href } from "../lib/route.js";
import { createThread, startRun } from "../lib/runs.js";
import { graphCanvas } from "../ui/canvas.js";
import { composer } from "../ui/composer.js";
import { empty } from "../ui/states.js";
import { Watcher } from "./watcher.js";

/** @import { Page, ThreadInfo } from "../lib/types.js" */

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
    await watcher.catchUp();
    return h("div", { class: "split run" }, canvas.element, watcher.element);
  }
  if (!page.info.may.run) return canvas.element;
  let id = "";
  const input = composer(canvas.graph, page.info.may.configure, true, async (body) => {
    id ||= await createThread(graph);
    await startRun({ thread: id, graph }, body);
    go(href(["thread", id], { open: currentRoute().params.get("open") }));
    return true;
  });
  const welcome = input.chats && empty("model", "Start a conversation", "Nodes light up as they run, and the reply streams in here.");
  return h("div", { class: "split run" }, canvas.element, h("aside", { class: "pane", "aria-label": "New run" }, welcome, input.element));
}

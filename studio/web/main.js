import { read } from "./lib/api.js";
import { h } from "./lib/dom.js";
import { currentRoute } from "./lib/route.js";
import { applyTheme, sidebar } from "./ui/shell.js";
import { empty, failure, loading } from "./ui/states.js";
import { cronsView } from "./views/crons.js";
import { graphView, threadView } from "./views/frames.js";
import { inboxView } from "./views/inbox.js";
import { storeView } from "./views/store.js";
import { threadsView } from "./views/threads.js";

/** @import { Info, View } from "./lib/types.js" */

/** @type {Map<string, View>} */
const views = new Map([
  ["threads", threadsView],
  ["thread", threadView],
  ["graph", graphView],
  ["inbox", inboxView],
  ["store", storeView],
  ["crons", cronsView],
]);

const main = h("main", { tabindex: -1 });
let leaving = new AbortController();

/** @param {Info} info */
async function show(info) {
  leaving.abort();
  leaving = new AbortController();
  const { signal } = leaving;
  const route = currentRoute();
  const focused = document.activeElement;
  const view = views.get(route.section);
  // The old view stays for a moment, so that a quick answer does not flash.
  const slow = setTimeout(() => signal.aborted || main.replaceChildren(loading()), 150);
  let content;
  try {
    content = view ? await view({ ...route, info, signal }) : empty("search", "There is no such page", "Choose one from the sidebar.");
  } catch (error) {
    content = failure(error, () => show(info));
  }
  clearTimeout(slow);
  if (signal.aborted) return;
  main.replaceChildren(content);
  document.title = [main.querySelector("h1")?.textContent, "Heddle Studio"].filter(Boolean).join(" · ");
  if (focused && !focused.isConnected) (document.getElementById(focused.id) ?? main).focus();
}

async function start() {
  applyTheme();
  document.body.replaceChildren(loading());
  try {
    /** @type {Info} */
    const info = await read("info");
    const skip = h("button", { class: "skip", onclick: () => main.focus() }, "Skip to content");
    document.body.replaceChildren(skip, sidebar(info), main);
    addEventListener("hashchange", () => show(info));
    await show(info);
  } catch (error) {
    document.body.replaceChildren(failure(error, start));
  }
}

addEventListener("keydown", (event) => {
  const search = main.querySelector("input[type=search]");
  const typing = event.target instanceof Element && event.target.matches("input, textarea, select");
  if (event.key === "/" && !typing && search instanceof HTMLElement) {
    event.preventDefault();
    search.focus();
  }
});

await start();

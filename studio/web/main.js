import { ApiError } from "./lib/api.js";
import { h } from "./lib/dom.js";
import { currentRoute } from "./lib/route.js";
import { readInfo } from "./lib/session.js";
import { applyTheme, sidebar } from "./ui/shell.js";
import { empty, failure, loading } from "./ui/states.js";
import { cronsView } from "./views/crons.js";
import { graphView, threadView } from "./views/frames.js";
import { inboxView } from "./views/inbox.js";
import { queueView } from "./views/queue.js";
import { signInPage } from "./views/signin.js";
import { storeView } from "./views/store.js";
import { threadsView } from "./views/threads.js";

/** @import { Info, View } from "./lib/types.js" */

/** @type {Record<string, View>} */
const views = { threads: threadsView, thread: threadView, graph: graphView, inbox: inboxView, runs: queueView, store: storeView, crons: cronsView };

const main = h("main", { tabindex: -1 });
const session = new AbortController();
let leaving = new AbortController();

/** @param {Info} info */
async function show(info) {
  leaving.abort();
  leaving = new AbortController();
  const { signal } = leaving;
  const route = currentRoute();
  const focused = document.activeElement;
  const view = Object.hasOwn(views, route.section) ? views[route.section] : undefined;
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
  main.querySelector(":is(.step, .span)[aria-current]")?.scrollIntoView({ block: "center" });
  document.title = [main.querySelector("h1")?.textContent, "Heddle Studio"].filter(Boolean).join(" · ");
  if (focused && !focused.isConnected) (document.getElementById(focused.id) ?? main).focus();
}

async function start() {
  applyTheme();
  document.body.replaceChildren(loading());
  try {
    const info = await readInfo();
    // Questions are all that a reviewer can act on.
    if (!location.hash && info.caller?.role === "reviewer") history.replaceState(null, "", "#/inbox");
    const skip = h("button", { class: "skip", onclick: () => main.focus() }, "Skip to content");
    document.body.replaceChildren(skip, sidebar(info, session.signal), main);
    addEventListener("hashchange", () => show(info), { signal: session.signal });
    await show(info);
  } catch (error) {
    const isShut = error instanceof ApiError && error.status === 401;
    if (!isShut) document.body.replaceChildren(failure(error, start));
  }
}

// Any request may find that the key is missing, or has expired.
addEventListener("heddle-unauthorized", () => {
  session.abort();
  leaving.abort();
  document.body.replaceChildren(signInPage());
  document.querySelector("input")?.focus();
}, { once: true });

addEventListener("keydown", (event) => {
  const search = main.querySelector("input[type=search]");
  const typing = event.target instanceof Element && event.target.matches("input, textarea, select");
  if (event.key === "/" && !typing && search instanceof HTMLElement) {
    event.preventDefault();
    search.focus();
  }
});

await start();

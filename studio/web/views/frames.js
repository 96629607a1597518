// The heading and tabs around the views of one graph, or one thread.

import { read } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { shortId } from "../lib/format.js";
import { poll } from "../lib/poll.js";
import { go, href } from "../lib/route.js";
import { icon } from "../ui/icons.js";
import { badge, button, labelsOf, pageOf } from "../ui/parts.js";
import { keepingUp, notice } from "../ui/states.js";
import { insightsView } from "./insights.js";
import { replayView } from "./replay.js";
import { runView } from "./run.js";
import { timelineView } from "./timeline.js";
import { traceView } from "./trace.js";

/** @import { Page, ThreadInfo } from "../lib/types.js" */

/**
 * @param {Page} page
 * @param {Record<string, string>} labels by tab
 * @param {Node} [extra]
 */
const tabs = (page, labels, extra) =>
  h("nav", { class: "tabs", "aria-label": "Views" },
    Object.entries(labels).map(([tab, label]) => h("a", { id: `tab-${tab}`, href: href([page.section, page.id, tab]), "aria-current": tab === page.tab && "page" }, label)),
    extra,
  );

/** @param {Page} page */
export async function graphView(page) {
  const content = page.tab === "insights" ? await insightsView(page) : await runView(page, page.id);
  const threads = h("a", { href: href(["threads"], { graph: page.id }) }, "Threads");
  return pageOf(h("h1", { class: "clip" }, page.id), tabs(page, { "": "Graph", insights: "Insights" }, threads), content);
}

/** @param {Page} page */
export async function threadView(page) {
  /** @type {ThreadInfo} */
  const thread = await read("thread", { thread: page.id }, page.signal);
  // A thread has no graph until its first run has begun.
  thread.graph ||= String(thread.metadata?.graph_id ?? "");
  const status = h("span", { class: "status" }, badge(thread.status));
  let content;
  if (page.tab === "timeline") content = await timelineView(page, thread);
  else if (page.tab === "trace") content = await traceView(page, thread);
  else if (page.tab === "replay") content = replayView(page, thread);
  else content = await runView(page, thread.graph, thread, (now) => fill(status, badge(now)));
  const parent = thread.metadata?.parent_thread_id;
  const heading = [
    thread.graph && h("a", { class: "crumb clip", href: href(["graph", thread.graph]) }, thread.graph),
    thread.graph && icon("chevron"),
    h("h1", { class: "clip id" }, thread.thread),
    status,
    typeof parent === "string" && h("a", { class: "link", href: href(["thread", parent]), title: parent }, `Child of ${shortId(parent)}`),
    h("span", { class: "grow" }),
    h("span", { class: "chips" }, labelsOf(thread.metadata).map(({ name, text }) => h("span", { class: "chip", title: text }, h("span", {}, name), text))),
  ];
  const labels = { "": "Run", timeline: "Timeline", trace: "Trace", ...(page.info.may.edit && { replay: "Replay" }) };
  return pageOf(heading, tabs(page, labels), page.tab && newsOf(page, thread, status), content);
}

/**
 * Says when a thread has changed under a view of its past, which is not redrawn under its reader.
 * @param {Page} page
 * @param {ThreadInfo} thread
 * @param {HTMLElement} status
 */
function newsOf(page, thread, status) {
  const [news, problems] = [h("div"), h("div")];
  poll(3000, page.signal, keepingUp(problems, async () => {
    /** @type {ThreadInfo} */
    const now = await read("thread", { thread: thread.thread }, page.signal);
    fill(status, badge(now.status));
    const changed = now.updated !== thread.updated || now.status === "busy";
    if (!changed || news.hasChildNodes()) return;
    fill(news, notice("info", "This thread has moved on.", button(null, "Show the latest", { onclick: () => go(href(["thread", thread.thread, page.tab])) })));
  }));
  return h("div", { class: "news" }, problems, news);
}

import { read } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { shortId } from "../lib/format.js";
import { parseLoosely } from "../lib/json.js";
import { href } from "../lib/route.js";
import { filterBar, graphFilter, metadataFilter } from "../ui/filters.js";
import { badge, labelsOf, listPage, searchBox, select, statuses, table, when } from "../ui/parts.js";
import { empty, notice, paged } from "../ui/states.js";

/** @import { Page, ThreadInfo } from "../lib/types.js" */
/** @typedef {ThreadInfo & { preview: string, problem?: string }} ThreadRow */

/** @param {Page} page */
export function threadsView(page) {
  const { params } = page;
  const controls = [
    searchBox({ name: "prefix", placeholder: "Thread id, or its start", "aria-label": "Thread id", value: params.get("prefix") ?? "" }),
    metadataFilter(page),
    graphFilter(page),
    select({ name: "status", "aria-label": "Status" }, [["", "Any status"], ...statuses.map((s) => /** @type {[string, string]} */ ([s, s]))], params.get("status")),
  ];
  return listPage("Threads", "Every conversation and job, the latest first.", filterBar(page, controls, (chosen, signal) => list(page, chosen, signal)));
}

/**
 * @param {Page} page
 * @param {Record<string, string>} chosen
 * @param {AbortSignal} signal
 */
async function list(page, chosen, signal) {
  const problems = h("div");
  const body = h("tbody");
  const more = await paged(body, (after) => read("threads", { ...chosen, after }, signal), (/** @type {ThreadRow} */ thread) => {
    if (thread.problem && !problems.hasChildNodes()) problems.append(notice("error", `Some threads cannot be read: ${thread.problem}`));
    return row(thread, chosen);
  });
  if (body.hasChildNodes() || !more.hidden) return h("div", { class: "stack" }, problems, table(["Thread", "Status", "Graph", "Labels", "Updated"], body), more);
  if (Object.values(chosen).some(Boolean)) return empty("search", "No thread matches", "Ids match by their start, and metadata by its whole value.");
  return empty("threads", "No threads yet", page.info.read_only ? "Run a graph on this database, and its thread will be here." : "Choose a graph in the sidebar and run it.");
}

/**
 * Returns the filters with one more label.
 * @param {Record<string, string>} chosen
 * @param {string} key
 * @param {unknown} value
 */
function withLabel(chosen, key, value) {
  const isWords = typeof value === "string" && value === value.trim() && parseLoosely(value) === value && !/[=,]/.test(value);
  const pair = `${key}=${isWords ? value : JSON.stringify(value)}`;
  const pairs = chosen.metadata ? chosen.metadata.split(", ") : [];
  return { ...chosen, metadata: [...pairs.filter((other) => other !== pair), pair].join(", ") };
}

/**
 * @param {ThreadRow} thread
 * @param {Record<string, string>} chosen
 */
function row(thread, chosen) {
  /** @type {(key: string, text: string, to?: string) => HTMLElement} */
  const chip = (key, text, to) => h(to ? "a" : "span", { class: "chip", title: text, href: to, tabindex: to && -1 }, h("span", {}, key), text);
  return h("tr", {},
    h("td", { class: "lead" }, h("a", { class: "cover", href: href(["thread", thread.thread]), title: thread.thread },
      h("code", { class: "clip" }, shortId(thread.thread)),
      h("span", { class: thread.problem ? "clip preview bad" : "clip preview" }, thread.problem ?? thread.preview),
    )),
    h("td", {}, badge(thread.status)),
    h("td", {}, thread.graph),
    h("td", {}, h("span", { class: "chips" },
      labelsOf(thread.metadata).slice(0, 3).map(({ key, name, value, text }) => chip(name, text, href(["threads"], withLabel(chosen, key, value)))),
      labelsOf(thread.index).slice(0, 2).map(({ key, text }) => chip(key, text)),
    )),
    h("td", { class: "faint" }, when(thread.updated)),
  );
}

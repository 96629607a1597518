import { read } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { shortId } from "../lib/format.js";
import { parseLoosely } from "../lib/json.js";
import { href, remember } from "../lib/route.js";
import { badge, labelsOf, listPage, searchBox, select, statuses, table, when } from "../ui/parts.js";
import { empty, loader, paged } from "../ui/states.js";

/** @import { Page, ThreadInfo } from "../lib/types.js" */

/** @param {Page} page */
export async function threadsView(page) {
  const { params, info } = page;
  /** @type {(all: string, names: string[]) => [string, string][]} */
  const options = (all, names) => [["", all], ...names.map((name) => /** @type {[string, string]} */ ([name, name]))];
  const graphs = [...new Set([...info.graphs, ...params.getAll("graph")])];
  const filters = h("form", { class: "toolbar", role: "search" },
    searchBox({ name: "prefix", placeholder: "Thread id, or its start", "aria-label": "Thread id", value: params.get("prefix") ?? "" }),
    h("input", { name: "metadata", class: "wide", placeholder: "Metadata: key=value, key=value", "aria-label": "Metadata", autocomplete: "off", value: params.get("metadata") ?? "" }),
    select({ name: "graph", "aria-label": "Graph" }, options("All graphs", graphs), params.get("graph")),
    select({ name: "status", "aria-label": "Status" }, options("Any status", statuses), params.get("status")),
  );
  const results = h("div");
  const load = loader(results);
  let searching = new AbortController();
  function search() {
    searching.abort();
    searching = new AbortController();
    const chosen = Object.fromEntries([...new FormData(filters)].map(([name, value]) => [name, String(value).trim()]));
    remember(chosen);
    return load(() => list(page, chosen, AbortSignal.any([page.signal, searching.signal])));
  }
  let typing = 0;
  filters.addEventListener("input", () => {
    clearTimeout(typing);
    typing = window.setTimeout(() => page.signal.aborted || search(), 200);
  });
  search();
  return listPage("Threads", "Every conversation and job, the latest first.", filters, results);
}

/**
 * @param {Page} page
 * @param {Record<string, string>} chosen
 * @param {AbortSignal} signal
 */
async function list(page, chosen, signal) {
  const pairs = chosen.metadata.split(/,\s*(?=[^,="]+=)/).filter(Boolean).map((pair) => pair.split(/=(.*)/s));
  if (pairs.some((pair) => pair.length < 2)) return empty("search", "Finish the filter", "Write metadata as key=value, such as plan=pro.");
  const metadata = Object.fromEntries(pairs.map(([key, value]) => [key.trim(), parseLoosely(value.trim())]));
  const body = h("tbody");
  const more = await paged(body, (after) => read("threads", { ...chosen, metadata, after }, signal), row);
  if (body.hasChildNodes()) return [table(["Thread", "Status", "Graph", "Labels", "Updated"], body), more];
  if (Object.values(chosen).some(Boolean)) return empty("search", "No thread matches", "Ids match by their start, and metadata by its whole value.");
  return empty("threads", "No threads yet", page.info.read_only ? "Run a graph on this database, and its thread will be here." : "Choose a graph in the sidebar and run it.");
}

/** @param {ThreadInfo & { preview: string }} thread */
function row(thread) {
  /** @type {(key: string, text: string, to?: string) => HTMLElement} */
  const chip = (key, text, to) => h(to ? "a" : "span", { class: "chip", title: text, href: to, tabindex: to && -1 }, h("span", {}, key), text);
  const filterBy = (/** @type {string} */ key, /** @type {unknown} */ value) =>
    href(["threads"], { metadata: `${key}=${typeof value === "string" && parseLoosely(value) === value && !value.includes("=") ? value : JSON.stringify(value)}` });
  return h("tr", {},
    h("td", { class: "lead" }, h("a", { class: "cover", href: href(["thread", thread.thread]), title: thread.thread },
      h("code", { class: "clip" }, shortId(thread.thread)),
      h("span", { class: "clip preview" }, thread.preview),
    )),
    h("td", {}, badge(thread.status)),
    h("td", {}, thread.graph),
    h("td", {}, h("span", { class: "chips" },
      labelsOf(thread.metadata).slice(0, 3).map(({ key, value, text }) => chip(key, text, filterBy(key, value))),
      labelsOf(thread.index).slice(0, 2).map(({ key, text }) => chip(key, text)),
    )),
    h("td", { class: "faint" }, when(thread.updated)),
  );
}

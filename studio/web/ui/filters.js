import { h } from "../lib/dom.js";
import { remember } from "../lib/route.js";
import { select } from "./parts.js";
import { loader } from "./states.js";

/** @import { Child } from "../lib/dom.js" */
/** @import { Page } from "../lib/types.js" */

/**
 * Shows filters above their results, and keeps the choice in the URL.
 * @param {Page} page
 * @param {Node[]} controls each has the name of its parameter
 * @param {(chosen: Record<string, string>, signal: AbortSignal) => Promise<Child>} find the signal ends with that choice
 */
export function filterBar(page, controls, find) {
  const form = h("form", { class: "toolbar", role: "search", onsubmit: (event) => event.preventDefault() }, controls);
  const results = h("div");
  const load = loader(results);
  let searching = new AbortController();
  function search() {
    searching.abort();
    searching = new AbortController();
    const signal = AbortSignal.any([page.signal, searching.signal]);
    const chosen = Object.fromEntries([...new FormData(form)].map(([name, value]) => [name, String(value).trim()]));
    remember(chosen);
    load(() => find(chosen, signal));
  }
  let typing = 0;
  form.addEventListener("input", () => {
    clearTimeout(typing);
    typing = window.setTimeout(() => page.signal.aborted || search(), 200);
  });
  search();
  return [form, results];
}

/** @param {Page} page */
export function graphFilter({ info, params }) {
  const graphs = [...new Set([...info.graphs, ...params.getAll("graph")])];
  /** @type {[string, string][]} */
  const options = graphs.map((name) => [name, name]);
  return select({ name: "graph", "aria-label": "Graph" }, [["", "All graphs"], ...options], params.get("graph"));
}

/** @param {Page} page */
export const metadataFilter = ({ params }) =>
  h("input", { name: "metadata", class: "wide", placeholder: "Metadata: key=value", "aria-label": "Metadata", autocomplete: "off", value: params.get("metadata") ?? "" });

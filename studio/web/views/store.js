import { read } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { parseLoosely } from "../lib/json.js";
import { go, href } from "../lib/route.js";
import { icon } from "../ui/icons.js";
import { button, pageOf, searchBox, select, when } from "../ui/parts.js";
import { empty, loader, paged } from "../ui/states.js";
import { valueTree } from "../ui/value.js";

/** @import { Json, Page } from "../lib/types.js" */

/** @param {string[]} namespace */
const placeOf = (namespace) => href(["store"], { prefix: namespace.length ? JSON.stringify(namespace) : "" });

/** @param {Page} page */
export async function storeView({ params, signal }) {
  const given = parseLoosely(params.get("prefix") ?? "[]");
  const prefix = Array.isArray(given) ? given.map(String) : [];
  const [text, by] = [params.get("text") ?? "", params.get("by") ?? ""];

  const folders = h("nav", { class: "scroll folders", "aria-label": "Namespaces" });
  const items = h("div", { class: "stack" });
  await Promise.all([
    loader(folders)(async () => {
      const list = h("div");
      const folder = (/** @type {string} */ label) => h("a", { class: "item", href: placeOf([...prefix, label]) }, icon("folder"), h("span", { class: "clip" }, label));
      const more = await paged(list, (after) => read("namespaces", { prefix, after }, signal), folder);
      return list.hasChildNodes() ? [list, more] : h("p", { class: "item" }, "No namespaces beneath");
    }),
    loader(items)(async () => {
      const list = h("div", { class: "stack" });
      const query = by === "filter" ? { filter: text } : { text, meaning: by === "meaning" };
      const more = await paged(list, (after) => read("items", { prefix, after, ...query }, signal), card, text ? "Search further" : "Show more");
      if (list.hasChildNodes() || !more.hidden) return [list, more];
      return text ? empty("search", "No item matches", "Try other words, or a namespace further up.") : empty("store", "Nothing is stored here", "Nodes keep memories across threads with heddle.StoreOf.");
    }),
  ]);

  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    const entered = new FormData(search);
    go(href(["store"], { prefix: params.get("prefix"), text: String(entered.get("text")), by: String(entered.get("by")) }));
  };
  const search = h("form", { class: "toolbar", role: "search", onsubmit },
    searchBox({ id: "find", name: "text", placeholder: 'Words, or a filter such as {"stars": {"$gte": 3}}', "aria-label": "Search", value: text }),
    select({ name: "by", "aria-label": "Search by" }, [["", "By text"], ["meaning", "By meaning"], ["filter", "By filter"]], by),
    button(null, "Search", { type: "submit" }),
  );
  const crumbs = h("div", { class: "bar wraps" },
    h("a", { href: placeOf([]) }, "All"),
    prefix.map((label, i) => [icon("chevron"), h("a", { class: "clip", href: placeOf(prefix.slice(0, i + 1)) }, label)]),
  );
  return pageOf(h("h1", {}, "Store"), h("p", { class: "about" }, "Memory that outlives a thread."),
    h("div", { class: "split store" }, h("div", { class: "pane" }, crumbs, folders), h("div", { class: "scroll padded" }, search, items)));
}

/** @param {{ namespace: string[], key: string, value: Json, updated: string, expires?: string, score?: number }} item */
const card = (item) =>
  h("article", { class: "card" },
    h("header", {},
      h("a", { class: "clip faint", href: placeOf(item.namespace) }, `${item.namespace.join(" / ")} /`),
      h("b", { class: "grow clip" }, item.key),
      item.score !== undefined && h("span", { class: "chip" }, h("span", {}, "score"), item.score.toFixed(2)),
      item.expires && h("span", { class: "chip" }, h("span", {}, "expires"), when(item.expires)),
      h("span", { class: "faint" }, when(item.updated)),
    ),
    h("div", { class: "inset" }, valueTree(item.value)),
  );

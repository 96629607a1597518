import { read } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { currentRoute, href } from "../lib/route.js";
import { icon } from "./icons.js";

/** @import { Info, Question } from "../lib/types.js" */
/** @import { IconName } from "./icons.js" */

const themes = ["system", "light", "dark"];
const theme = () => localStorage.getItem("heddle.theme") ?? "system";

export function applyTheme() {
  document.documentElement.dataset.theme = theme();
}

/** Tells the sidebar that the number of waiting questions may have changed. */
export const questionsChanged = () => dispatchEvent(new Event("heddle-questions"));

const brand = () => h("a", { class: "brand", href: "#/" }, h("img", { src: "icon.svg", alt: "" }), "Heddle", h("span", {}, "Studio"));

/** @param {Info} info */
export function sidebar(info) {
  /** @type {(symbol: IconName, label: string, parts: string[], extra?: Node) => HTMLElement} */
  const link = (symbol, label, parts, extra) =>
    h("a", { class: "item", href: href(parts), title: label }, icon(symbol), h("span", { class: "clip grow" }, label), extra);
  const nav = h("nav", { class: "sidebar", "aria-label": "Studio" },
    brand(),
    link("threads", "Threads", ["threads"]),
    link("inbox", "Inbox", ["inbox"], inboxCount()),
    info.store && link("store", "Store", ["store"]),
    !info.read_only && link("clock", "Crons", ["crons"]),
    h("h2", {}, "Graphs"),
    h("div", { class: "graphs" }, info.graphs.length ? info.graphs.map((name) => link("graph", name, ["graph", name])) : h("p", { class: "item" }, "None has run yet")),
    info.read_only && h("p", { class: "item", title: "Use the serve command to run, answer and fork." }, icon("lock"), "Read-only"),
    themeSwitch(),
  );
  const mark = () => {
    const { section, id } = currentRoute();
    const current = href(section === "graph" ? [section, id] : [section === "thread" ? "threads" : section]);
    for (const item of nav.querySelectorAll("a.item")) item.ariaCurrent = item.getAttribute("href") === current ? "page" : null;
  };
  addEventListener("hashchange", mark);
  mark();
  return nav;
}

function themeSwitch() {
  const label = h("span", {}, `Theme: ${theme()}`);
  const onclick = () => {
    localStorage.setItem("heddle.theme", themes[(themes.indexOf(theme()) + 1) % themes.length]);
    applyTheme();
    fill(label, `Theme: ${theme()}`);
  };
  return h("button", { class: "item", onclick }, icon("theme"), label);
}

function inboxCount() {
  const pill = h("span", { class: "pill" });
  async function update() {
    try {
      /** @type {{ items: { questions: Question[] }[], next?: unknown }} */
      const { items, next } = await read("inbox");
      const waiting = items.flatMap((item) => item.questions).length;
      fill(pill, waiting > 0 && `${waiting}${next ? "+" : ""}`);
    } catch {
      fill(pill, "?"); // the Inbox itself shows why
    }
  }
  addEventListener("heddle-questions", update);
  update();
  return pill;
}

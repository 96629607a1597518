import { keepKey, keptKey, read } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { poll } from "../lib/poll.js";
import { currentRoute, href } from "../lib/route.js";
import { icon } from "./icons.js";

/** @import { Caller, InboxCount, Info } from "../lib/types.js" */
/** @import { IconName } from "./icons.js" */

const themes = ["system", "light", "dark"];
const theme = () => localStorage.getItem("heddle.theme") ?? "system";

export function applyTheme() {
  document.documentElement.dataset.theme = theme();
}

/** Tells the sidebar that the number of waiting threads may have changed. */
export const questionsChanged = () => dispatchEvent(new Event("heddle-questions"));

export const brand = () => h("a", { class: "brand", href: "#/" }, h("img", { src: "icon.svg", alt: "" }), "Heddle", h("span", {}, "Studio"));

/**
 * @param {Info} info
 * @param {AbortSignal} signal ends with the session
 */
export function sidebar(info, signal) {
  /** @type {(symbol: IconName, label: string, parts: string[], extra?: Node) => HTMLElement} */
  const link = (symbol, label, parts, extra) =>
    h("a", { class: "item", href: href(parts), title: label }, icon(symbol), h("span", { class: "clip grow" }, label), extra);
  const nav = h("nav", { class: "sidebar", "aria-label": "Studio" },
    brand(),
    link("threads", "Threads", ["threads"]),
    link("inbox", "Inbox", ["inbox"], inboxCount(signal)),
    info.may.runs && link("play", "Runs", ["runs"]),
    info.store && link("store", "Store", ["store"]),
    info.may.crons && link("clock", "Crons", ["crons"]),
    h("h2", {}, "Graphs"),
    h("div", { class: info.may.run ? "graphs" : "graphs optional" }, info.graphs.length ? info.graphs.map((name) => link("graph", name, ["graph", name])) : h("p", { class: "item" }, "None has run yet")),
    info.read_only && h("p", { class: "item", title: "Use the serve command to run, answer and fork." }, icon("lock"), "Read-only"),
    themeSwitch(),
    info.caller?.subject && account(info.caller),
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

/** @param {Caller} caller */
function account({ subject, owner, role }) {
  const onclick = () => {
    keepKey("");
    // Without any password that the address holds.
    location.replace(location.origin + location.pathname);
  };
  const about = owner && owner !== subject ? `${role} of ${owner}` : role;
  return h("div", { class: "account" },
    h("span", { class: "two-lines grow", title: `${subject}, ${about}` }, h("b", { class: "clip" }, subject), h("span", { class: "clip faint" }, about)),
    // Credentials that the browser or a proxy sends are not the page's to drop.
    keptKey() && h("button", { class: "link", onclick }, "Sign out"),
  );
}

function themeSwitch() {
  const label = h("span", {}, `Theme: ${theme()}`);
  const onclick = () => {
    localStorage.setItem("heddle.theme", themes[(themes.indexOf(theme()) + 1) % themes.length]);
    applyTheme();
    fill(label, `Theme: ${theme()}`);
  };
  return h("button", { class: "item theme", onclick }, icon("theme"), label);
}

/** @param {AbortSignal} signal */
function inboxCount(signal) {
  const pill = h("span", { class: "pill" });
  async function update() {
    try {
      /** @type {InboxCount} */
      const { total, more } = await read("waiting");
      fill(pill, total > 0 && `${total}${more ? "+" : ""}`);
    } catch {
      fill(pill, "?"); // the Inbox itself shows why
    }
  }
  const updateNow = poll(5000, signal, update);
  addEventListener("heddle-questions", updateNow);
  updateNow();
  return pill;
}

import { read } from "../lib/api.js";
import { choosable, h, svg } from "../lib/dom.js";
import { duration, nodesOf, titleOf } from "../lib/format.js";
import { go, href, remember } from "../lib/route.js";
import { icon } from "../ui/icons.js";
import { badge } from "../ui/parts.js";
import { empty, loader, paged } from "../ui/states.js";
import { stepDetail } from "./step.js";

/** @import { Page, ThreadInfo } from "../lib/types.js" */
/** @typedef {{ id: string, parent: string, step: number, source: string, writers?: string[], fields?: string[], duration_ns: number, failed: boolean, waiting: boolean }} StepRow */

const rowHeight = 44;
const laneWidth = 14;

/**
 * @param {Page} page
 * @param {ThreadInfo} thread
 */
export async function timelineView(page, thread) {
  const ns = page.params.get("ns") ?? "";
  const step = page.params.get("step");
  const list = h("div", { class: "steps", role: "group", "aria-label": "Checkpoints" });
  const detail = h("div", { class: "scroll padded detail" });
  const [mark, load] = [choosable(list), loader(detail)];
  /** @param {string} id */
  const open = (id) => load(() => stepDetail(page, thread, ns, id));
  let at = page.params.get("at");

  /** @type {(string | undefined)[]} The checkpoint that each lane's line leads down to. */
  const lanes = [];
  /** @param {StepRow} s */
  function row(s) {
    const onclick = () => {
      mark(element);
      remember({ at: s.id });
      open(s.id);
    };
    const element = h("button", { class: "step", tabindex: -1, onclick },
      rails(s, lanes),
      h("span", { class: "number" }, s.step),
      h("span", { class: "grow two-lines" },
        h("b", { class: "clip" }, titleOf(s.source, s.writers)),
        s.fields && h("span", { class: "clip faint" }, s.fields.join(", ")),
      ),
      s.failed ? badge("failed") : s.waiting ? badge("waiting") : s.duration_ns >= 1e6 && h("span", { class: "faint" }, duration(s.duration_ns)),
    );
    list.style.setProperty("--rails", `${lanes.length * laneWidth}px`);
    if ((at ??= s.id) === s.id) mark(element);
    return element;
  }
  const more = await paged(list, (after) => read("history", { thread: thread.thread, ns, step, after }, page.signal), row, "Show older steps");
  if (!at) return empty("clock", "No checkpoints yet", "Each step of a run saves one.");
  if (!list.querySelector("[aria-current]")) list.firstElementChild?.setAttribute("tabindex", "0");
  await open(at);
  requestAnimationFrame(() => list.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" }));
  return h("div", { class: "split timeline" }, h("div", { class: "pane" }, toolbar(thread, ns, step), h("div", { class: "scroll" }, list, more)), detail);
}

/** @type {(thread: ThreadInfo, ns: string, step: string | null) => HTMLElement} */
function toolbar(thread, ns, step) {
  const to = (/** @type {Record<string, string>} */ params) => href(["thread", thread.thread, "timeline"], params);
  const calls = ns ? ns.split("|") : [];
  const number = h("input", { id: "step", type: "number", min: -1, placeholder: "Go to step", "aria-label": "Go to step", value: step ?? "" });
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    go(to({ ns, step: number.value }));
  };
  return h("form", { class: "bar", onsubmit },
    h("span", { class: "row grow clip" },
      h("a", { href: to({}) }, calls.length || step ? "All checkpoints" : "Checkpoints"),
      nodesOf(calls).map((name, i) => [icon("chevron"), h("a", { href: to({ ns: calls.slice(0, i + 1).join("|") }) }, name)]),
    ),
    number,
  );
}

/**
 * Draws one row's part of the tree of forks, and moves the lanes on to the next row.
 * @param {StepRow} s
 * @param {(string | undefined)[]} lanes
 */
function rails(s, lanes) {
  const own = [lanes.indexOf(s.id), lanes.indexOf(undefined), lanes.length].find((i) => i >= 0) ?? 0;
  const x = (/** @type {number} */ lane) => (lane + 0.5) * laneWidth;
  const middle = rowHeight / 2;
  /** @type {(lane: number, d: string) => SVGElement} */
  const line = (lane, d) => svg("path", { class: `series${lane % 5}`, d });
  const lines = lanes.map((leadsTo, lane) => {
    if (leadsTo !== s.id) return leadsTo && line(lane, `M${x(lane)} 0V${rowHeight}`);
    lanes[lane] = undefined;
    return line(lane, `M${x(lane)} 0Q${x(lane)} ${middle} ${x(own)} ${middle}`);
  });
  lanes[own] = s.parent || undefined;
  return svg("svg", { class: "rails", height: rowHeight, "aria-hidden": "true" },
    lines,
    s.parent && line(own, `M${x(own)} ${middle}V${rowHeight}`),
    svg("circle", { class: `series${own % 5} ${s.source}`, cx: x(own), cy: middle, r: 3.5 }),
  );
}

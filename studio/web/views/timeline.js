import { ApiError, read } from "../lib/api.js";
import { choosable, h, svg } from "../lib/dom.js";
import { duration, nodesOf, titleOf } from "../lib/format.js";
import { go, href, remember } from "../lib/route.js";
import { icon } from "../ui/icons.js";
import { action, empty, loader, notice, paged } from "../ui/states.js";
import { stepDetail } from "./step.js";

/** @import { Page, ThreadInfo } from "../lib/types.js" */
/** @typedef {{ failed?: string[], asking?: string[], recovered?: string[], stopped?: boolean }} Sequel What became of the tasks after a step. */
/** @typedef {Sequel & { id: string, parent: string, step: number, source: string, subject?: string, writers?: string[], fields?: string[], duration_ns: number }} StepRow */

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
        sequelOf(s) || h("span", { class: "clip faint" }, [s.subject && `by ${s.subject}`, s.fields?.join(", ")].filter(Boolean).join(" · ")),
      ),
      s.duration_ns >= 1e6 && h("span", { class: "faint" }, duration(s.duration_ns)),
    );
    list.style.setProperty("--rails", `${lanes.length * laneWidth}px`);
    if ((at ??= s.id) === s.id) mark(element);
    return element;
  }
  const problems = h("div");
  /** @param {{ step?: string | null, from?: string }} start a step's number, or a checkpoint's id */
  const listFrom = (start) => paged(list, (after) => read("history", { thread: thread.thread, ns, ...start, after }, page.signal), row, "Show older steps");
  let more = await listFrom({ step }).catch((error) => {
    if (!step || !(error instanceof ApiError) || error.status !== 422) throw error;
    problems.append(notice("warning", error.message));
    return listFrom({});
  });
  if (!at) return empty("clock", "No checkpoints yet", "Each step of a run saves one.");
  if (!list.querySelector("[aria-current]")) {
    // A link names a step that is not on this page of the list.
    list.replaceChildren();
    lanes.length = 0;
    more = await listFrom({ from: at });
  }
  await open(at);
  const pane = h("div", { class: "pane" }, toolbar(page, thread, problems), problems, h("div", { class: "scroll" }, list, more));
  return h("div", { class: "split timeline" }, pane, detail);
}

/** @param {Sequel} sequel */
function sequelOf({ failed, asking, recovered, stopped }) {
  /** @type {(status: string, text: string) => HTMLElement} */
  const line = (status, text) => h("span", { class: "clip sequel", "data-status": status }, text);
  if (failed) return line("failed", `then ${failed.join(", ")} failed`);
  if (stopped) return line("failed", "then the run failed");
  if (asking) return line("waiting", `then ${asking.join(", ")} asked`);
  return recovered && line("waiting", `then ${recovered.join(", ")} failed, and ran again`);
}

/** @type {(page: Page, thread: ThreadInfo, problems: HTMLElement) => HTMLElement} */
function toolbar(page, thread, problems) {
  const ns = page.params.get("ns") ?? "";
  const step = page.params.get("step");
  const to = (/** @type {Record<string, string>} */ params) => href(["thread", thread.thread, "timeline"], params);
  const calls = ns ? ns.split("|") : [];
  const number = h("input", { id: "step", type: "number", min: -1, placeholder: "Go to step", "aria-label": "Go to step", value: step ?? "" });
  const onsubmit = action(problems, async () => {
    // It fails here, and the page stays, if there is no such step.
    await read("history", { thread: thread.thread, ns, step: number.value }, page.signal);
    go(to({ ns, step: number.value }));
  });
  return h("form", { class: "bar", onsubmit },
    h("span", { class: "row grow clip" },
      h("a", { href: to({}) }, "All checkpoints"),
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

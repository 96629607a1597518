import { read } from "../lib/api.js";
import { choosable, h } from "../lib/dom.js";
import { compact, cost, count, duration, fromNow, roundUp, titleOf } from "../lib/format.js";
import { go, href, remember } from "../lib/route.js";
import { icon } from "../ui/icons.js";
import { select } from "../ui/parts.js";
import { empty, loader, notice } from "../ui/states.js";
import { spanDetail } from "./span.js";

/** @import { Page, Span, ThreadInfo } from "../lib/types.js" */
/** @typedef {{ run: string, source: string, started: string, steps: number, failed: boolean }} TraceRow */

// A longer time in which nothing ran, such as a wait for a person, is cut out. In milliseconds.
const longestGap = 1000;

/**
 * @param {Page} page
 * @param {ThreadInfo} thread
 */
export async function traceView(page, thread) {
  /** @type {{ traces: TraceRow[], chosen: number, spans: Span[], cut: boolean }} */
  const { traces, chosen, spans, cut } = await read("trace", { thread: thread.thread, run: page.params.get("run") }, page.signal);
  if (!traces.length) return empty("clock", "No runs yet", "A run's nodes, model calls and tools are laid out here in time.");
  const clock = clockOf(spans);
  const detail = h("aside", { class: "scroll padded detail", "aria-label": "Span" });
  const list = h("div", { class: "spans", role: "group", "aria-label": "Spans" });
  const [mark, load] = [choosable(list), loader(detail)];
  /** @param {number} i */
  const open = (i) => {
    mark(rows[i]);
    return load(() => spanDetail(page, thread, spans[i]));
  };
  const rows = spans.map((span, i) => row(span, clock, () => {
    remember({ run: traces[chosen].run, span: String(i) });
    open(i);
  }));
  list.append(...rows);
  const asked = Number(page.params.get("span") ?? spans.findLastIndex((span) => span.status === "failed"));
  if (spans.length) await open(spans[asked] ? asked : 0);

  const tokens = spans.reduce((sum, span) => sum + (span.input_tokens ?? 0) + (span.output_tokens ?? 0), 0);
  const spent = spans.reduce((sum, span) => sum + (span.cost ?? 0), 0);
  const picker = select(
    { id: "run", "aria-label": "Run", onchange: () => go(href(["thread", thread.thread, "trace"], { run: picker.value })) },
    traces.map((t) => [t.run, [t.source === "input" ? "Run" : titleOf(t.source), fromNow(t.started), count(t.steps, "step"), t.failed && "failed"].filter(Boolean).join(" · ")]),
    traces[chosen].run,
  );
  const totals = [`${duration(clock.length * 1e6)} running`, clock.waited > 0 && `${duration(clock.waited * 1e6)} waiting`, tokens > 0 && `${compact(tokens)} tokens`, spent > 0 && `cost ${cost(spent)}`];
  const tick = roundUp(Math.max(1, clock.length / 5));
  const ticks = Array.from({ length: Math.max(1, Math.round(clock.length / tick)) }, (_, i) => i * tick);
  const axis = h("div", { class: "axis", "aria-hidden": "true" }, h("span"), h("div", {}, ticks.map((ms) => h("span", {}, duration(ms * 1e6)))));
  const waterfall = h("div", { class: "pane" },
    h("div", { class: "bar" }, picker, h("span", { class: "grow" }), h("span", { class: "faint" }, totals.filter(Boolean).join(" · "))),
    cut && notice("info", `This run is long, so only its last ${count(spans.length, "span")} are here. The timeline has every step.`),
    spans.length ? h("div", { class: "scroll", style: { "--tick": `${(100 * tick) / clock.length}%` } }, axis, list) : empty("clock", "No node ran", "This only saved a checkpoint."),
  );
  return h("div", { class: "split trace" }, waterfall, detail);
}

/**
 * @param {Span} span
 * @returns {[number, number]} in milliseconds
 */
function rangeOf(span) {
  const start = Date.parse(span.started) + Number(`0.${/\.\d{3}(\d+)/.exec(span.started)?.[1] ?? 0}`);
  return [start, start + span.duration_ns / 1e6];
}

/**
 * Maps the time of day to the time since the trace began, without its gaps.
 * @param {Span[]} spans
 */
function clockOf(spans) {
  // A subgraph spans its own pauses.
  const ranges = spans.flatMap((span) => {
    const [start, end] = rangeOf(span);
    return span.kind === "subgraph" ? [[start, start], [end, end]] : [[start, end]];
  }).sort((a, b) => a[0] - b[0]);
  const first = ranges[0]?.[0] ?? 0;
  /** @type {{ end: number, length: number }[]} */
  const gaps = [];
  let reached = first;
  for (const [start, end] of ranges) {
    if (start - reached > longestGap) gaps.push({ end: start, length: start - reached });
    reached = Math.max(reached, end);
  }
  /** @param {number} time */
  const at = (time) => gaps.reduce((since, gap) => (gap.end <= time ? since - gap.length : since), time - first);
  return { at, gaps, length: Math.max(at(reached), 0.001), waited: reached - first - at(reached) };
}

/**
 * @param {Span} span
 * @param {ReturnType<typeof clockOf>} clock
 * @param {() => void} onclick
 */
function row(span, clock, onclick) {
  const range = rangeOf(span);
  const [start, end] = range.map(clock.at);
  const share = (/** @type {number} */ ms) => `${(100 * ms) / clock.length}%`;
  const gap = span.kind === "node" && clock.gaps.find(({ end }) => end === range[0]);
  const ran = span.status === "done" || span.status === "failed";
  return h("button", { class: "span", "data-kind": span.kind, "data-status": span.status, tabindex: -1, onclick },
    h("span", { class: "row name", style: { "--depth": Math.min(span.depth, 8) } },
      icon(span.status === "failed" ? "alert" : (/** @type {const} */ (["model", "tool", "subgraph"]).find((kind) => kind === span.kind) ?? "node")),
      h("span", { class: "clip", title: span.name }, span.name),
      (span.attempts ?? 0) > 1 && h("span", { class: "tag" }, `${span.attempts} tries`),
      span.answered_by && span.kind === "node" && h("span", { class: "tag clip" }, `by ${span.answered_by.join(", ")}`),
      gap && h("span", { class: "tag", title: "Nothing ran for this long, and it is cut out." }, `after ${duration(gap.length * 1e6)}`),
    ),
    h("span", { class: "lane" }, h("i", { style: { left: share(start), width: share(end - start) } })),
    h("span", { class: "took" }, ran ? duration((end - start) * 1e6) : span.status),
  );
}

import { h } from "../lib/dom.js";
import { compact, cost, count, duration, nodeName, percent, roundUp } from "../lib/format.js";

/** @typedef {{ name: string, count: number, failed: number, retries: number, median_ns: number, p95_ns: number, error?: string, cost?: number }} Timing */
/** @typedef {{ start: string, input: number, output: number }} Bucket */
/** @typedef {{ from: string, runs: number, taken: Record<string, number> }} Branch */

/** @type {(share: number, kind: string) => HTMLElement} */
const bar = (share, kind) => h("span", { class: `bar ${kind}`, style: { width: `${100 * share}%` } });

/** @param {Record<string, string>} series labels by class */
export const legend = (series) => h("span", { class: "legend" }, Object.entries(series).map(([kind, label]) => h("span", {}, h("i", { class: kind }), label)));

/** @type {(headings: string[], rows: Node[]) => HTMLElement} */
const plot = (headings, rows) => h("table", { class: "plot" }, h("thead", {}, h("tr", {}, headings.map((text) => h("th", { scope: "col" }, text)))), h("tbody", {}, rows));

/** @param {Timing[]} timings */
export function latencyPlot(timings) {
  const most = Math.max(1, ...timings.map((t) => t.p95_ns));
  const priced = timings.some((t) => t.cost);
  return plot(["", "", "Median", "p95", "Runs", "Retries", "Failed", ...(priced ? ["Cost"] : [])], timings.map((t) => h("tr", {},
    h("th", { scope: "row", title: t.name }, t.name),
    h("td", { class: "track" }, h("div", {}, bar(t.p95_ns / most, "soft"), bar(t.median_ns / most, "solid"))),
    h("td", {}, duration(t.median_ns)),
    h("td", {}, duration(t.p95_ns)),
    h("td", {}, compact(t.count)),
    h("td", { class: t.retries ? "" : "faint" }, compact(t.retries)),
    h("td", { class: t.failed ? "bad" : "faint" }, t.failed),
    priced && h("td", {}, t.cost ? cost(t.cost) : "–"),
  )));
}

/** @param {Timing[]} timings */
export const failurePlot = (timings) =>
  plot(["", "", "Failed", "Calls", "p95"], timings.flatMap((t) => [
    h("tr", {},
      h("th", { scope: "row", title: t.name }, t.name),
      h("td", { class: "track" }, h("div", {}, bar(1, "rest"), t.failed > 0 && bar(t.failed / t.count, "failed"))),
      h("td", { class: t.failed ? "bad" : "faint" }, percent(t.failed / t.count)),
      h("td", {}, compact(t.count)),
      h("td", {}, duration(t.p95_ns)),
    ),
    ...(t.error ? [h("tr", { class: "note" }, h("td", { colspan: 5, title: t.error }, `Latest: ${t.error}`))] : []),
  ]));

/** @param {Branch} branch */
export function branchPlot({ from, runs, taken }) {
  const ways = Object.entries(taken).sort((a, b) => b[1] - a[1]);
  return h("div", { class: "branch" },
    h("div", { class: "row" }, h("code", { class: "grow" }, nodeName(from)), h("span", { class: "faint" }, count(runs, "time"))),
    h("div", { class: "shares" }, ways.map(([, n], i) => n > 0 && h("i", { class: `series${i % 5}`, style: { flex: n } }))),
    h("span", { class: "legend" }, ways.map(([to, n], i) => h("span", {}, h("i", { class: `series${i % 5}` }), nodeName(to), h("b", {}, percent(n / runs))))),
  );
}

/**
 * @param {Bucket[]} buckets
 * @param {number} width of a bucket, in nanoseconds
 */
export function tokenPlot(buckets, width) {
  const most = Math.max(2, ...buckets.map((b) => b.input + b.output));
  const step = roundUp(most / 10);
  const top = Math.ceil(most / step) * step;
  /** @type {Intl.DateTimeFormatOptions} */
  const style = width < 86400e9 ? { month: "short", day: "numeric", hour: "numeric", minute: "2-digit" } : { dateStyle: "medium", timeZone: "UTC" };
  const timeOf = (/** @type {Bucket} */ b) => new Date(b.start).toLocaleString(undefined, style);
  const column = (/** @type {Bucket} */ b) => {
    const label = `${timeOf(b)}: ${b.input.toLocaleString("en")} in, ${b.output.toLocaleString("en")} out`;
    return h("div", { role: "img", title: label, "aria-label": label },
      h("i", { class: "series1", style: { height: `${(100 * b.output) / top}%` } }),
      h("i", { class: "series0", style: { height: `${(100 * b.input) / top}%` } }),
    );
  };
  const ticks = new Set([0, 0.5, 1].map((share) => buckets[Math.round(share * (buckets.length - 1))]));
  return h("div", { class: "columns" },
    h("div", { class: "y" }, [top, top / 2, 0].map((n) => h("span", {}, compact(n)))),
    h("div", { class: "area" }, buckets.map(column)),
    h("div", { class: "x" }, [...ticks].map((b) => h("span", {}, timeOf(b)))),
  );
}

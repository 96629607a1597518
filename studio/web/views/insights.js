import { read } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { compact, cost, count, duration, percent } from "../lib/format.js";
import { branchPlot, failurePlot, latencyPlot, legend, tokenPlot } from "../ui/charts.js";
import { figure } from "../ui/parts.js";
import { empty, unreadable } from "../ui/states.js";

/** @import { Child } from "../lib/dom.js" */
/** @import { Page, Sample } from "../lib/types.js" */
/** @import { Branch, Bucket, Timing } from "../ui/charts.js" */

const maxRows = 15;

/** @type {(title: string, aside: Child, content: Child, instead: string) => HTMLElement} */
const panel = (title, aside, content, instead) =>
  h("section", { class: "card panel" }, h("div", { class: "row" }, h("h2", { class: "grow" }, title), content && aside), content || h("p", { class: "faint" }, instead));

/** @param {Page} page */
export async function insightsView(page) {
  /** @type {{ sample: Sample, nodes: Timing[], tools: Timing[], models: Timing[], branches: Branch[], tokens: Bucket[], bucket_ns: number }} */
  const { sample, nodes, tools, models, branches, tokens, bucket_ns } = await read("insights", { graph: page.id }, page.signal);
  if (!sample.threads) return empty("graph", "Nothing to measure yet", "Once this graph has run, its slow nodes, failing tools, branches and tokens are plotted here.");
  /** @type {<T>(items: T[], of: (item: T) => number) => number} */
  const sum = (items, of) => items.reduce((total, item) => total + of(item), 0);
  const [input, output] = [sum(tokens, (b) => b.input), sum(tokens, (b) => b.output)];
  const spent = sum(models, (m) => m.cost ?? 0);
  const failed = sample.statuses.error ?? 0;
  const spread = () => legend({ solid: "median", soft: "p95" });
  const top = (/** @type {string} */ title, /** @type {Timing[]} */ rows) => (rows.length > maxRows ? `${title} (${maxRows} of ${rows.length})` : title);
  return h("div", { class: "scroll padded" }, h("div", { class: "stack roomy" },
    unreadable(sample),
    h("div", { class: "figures" },
      figure("Sample", count(sample.threads, "thread"), `the latest, with ${count(sample.checkpoints, "checkpoint")}`),
      figure("Failed", percent(failed / sample.threads), `${count(failed, "thread")} stopped at an error`),
      figure("Tokens", compact(input + output), `${compact(input)} in, ${compact(output)} out`),
      spent > 0 && figure("Cost", cost(spent), "by the agents' prices"),
      figure("Tool calls", compact(sum(tools, (t) => t.count)), `${sum(tools, (t) => t.failed)} failed`),
    ),
    panel(`Tokens${tokens.length ? ` per ${duration(bucket_ns).replace("24 h", "day").replace(/^1 h/, "hour").replace(/^1 min/, "minute")}` : ""}`, legend({ series0: "input", series1: "output" }), tokens.length > 0 && tokenPlot(tokens, bucket_ns), "No model was called."),
    h("div", { class: "panels" },
      panel(top("Slow nodes", nodes), spread(), nodes.length > 0 && latencyPlot(nodes.slice(0, maxRows)), "No node has finished."),
      panel(top("Failing tools", tools), null, tools.length > 0 && failurePlot(tools.slice(0, maxRows)), "No tool was called."),
      panel("Branches", null, branches.length > 0 && branches.map(branchPlot), "No node has had a choice of ways on."),
      panel(top("Models", models), spread(), models.length > 0 && latencyPlot(models.slice(0, maxRows)), "No model was called."),
    ),
  ));
}

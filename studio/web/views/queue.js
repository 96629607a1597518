// Runs across threads, and the queue.

import { send } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { count, duration, shortId } from "../lib/format.js";
import { poll } from "../lib/poll.js";
import { href } from "../lib/route.js";
import { errorOf, wasRefused } from "../lib/runs.js";
import { filterBar, graphFilter } from "../ui/filters.js";
import { badge, figure, listPage, section, select, table, when } from "../ui/parts.js";
import { empty, keepingUp, paged } from "../ui/states.js";

/** @import { Page, Run } from "../lib/types.js" */

const pageSize = 50;
// The queue is summed up from so many of its oldest runs.
const queueSample = 200;

/** @param {Page} page */
export function queueView(page) {
  const about = "What is running and waiting, across all threads.";
  if (page.info.read_only) return listPage("Runs", about, empty("lock", "Runs belong to a server", "Open Studio through the serve command to see them."));
  /** @type {[string, string][]} */
  const statuses = ["running", "pending", "success", "error", "interrupted"].map((status) => [status, status]);
  const controls = [graphFilter(page), select({ name: "status", "aria-label": "Status" }, [["", "Any status"], ...statuses], page.params.get("status"))];
  return listPage("Runs", about, filterBar(page, controls, async ({ graph, status }, signal) => {
    const [queue, problems, body] = [h("div", { class: "stack roomy" }), h("div"), h("tbody")];
    const showQueue = async () => fill(queue, await queueOf(graph));
    await showQueue();
    poll(3000, signal, keepingUp(problems, showQueue));
    // Pages go by time, since new runs would shift an offset.
    const more = await paged(body, async (before) => {
      /** @type {Run[]} */
      const items = await send("POST", "runs/search", { graph_id: graph, status, created_before: before, limit: pageSize });
      return { items, next: items.length === pageSize && items.at(-1)?.created_at };
    }, row);
    const runs = body.hasChildNodes() ? [table(["Run", "Status", "By", "Took", "Created"], body), more] : h("p", { class: "faint" }, "No run matches.");
    return h("div", { class: "stack roomy" }, problems, queue, section("Latest runs", runs));
  }));
}

/** @param {string} graph */
async function queueOf(graph) {
  /** @type {[number, number, Run[]]} */
  const [running, pending, oldest] = await Promise.all([
    send("POST", "runs/count", { graph_id: graph, status: "running" }),
    send("POST", "runs/count", { graph_id: graph, status: "pending" }),
    send("POST", "runs/search", { graph_id: graph, status: "pending", sort_by: "created_at", sort_order: "asc", limit: queueSample, select: ["thread_id", "created_at", "subject"] }),
  ]);
  /** @type {Map<string, Run[]>} */
  const byCaller = new Map();
  for (const run of oldest) {
    const caller = run.subject ?? "Not signed in";
    byCaller.set(caller, [...(byCaller.get(caller) ?? []), run]);
  }
  const rows = [...byCaller].map(([caller, runs]) => h("tr", {},
    h("td", { class: "lead" }, h("b", {}, caller)),
    h("td", {}, count(runs.length, "run")),
    h("td", {}, h("a", { href: href(["thread", runs[0].thread_id]) }, h("code", {}, shortId(runs[0].thread_id)))),
    h("td", { class: "faint" }, when(runs[0].created_at)),
  ));
  const title = pending > queueSample ? `Who waits, by the oldest ${queueSample} runs` : "Who waits";
  return [
    h("div", { class: "figures" },
      figure("Running", running.toLocaleString("en"), "at work, or asleep"),
      figure("Waiting", pending.toLocaleString("en"), "for a worker, their thread or their time"),
    ),
    rows.length > 0 && section(title, table(["Caller", "Waiting", "First in line", "Since"], h("tbody", {}, rows))),
  ];
}

/** @param {Run} run */
function row(run) {
  const ended = run.status !== "pending" && run.status !== "running";
  return h("tr", {},
    h("td", { class: "lead" }, h("a", { class: "cover", href: href(["thread", run.thread_id]), title: `Run ${run.run_id}` },
      h("span", { class: "row" }, h("b", {}, String(run.metadata?.graph_id ?? "")), h("code", { class: "clip faint" }, shortId(run.thread_id))),
      run.error && h("span", { class: "clip preview" }, errorOf(run)),
    )),
    h("td", {}, badge(wasRefused(run) ? "refused" : run.status)),
    h("td", {}, run.subject),
    h("td", { class: "faint" }, ended && duration((Date.parse(run.updated_at) - Date.parse(run.created_at)) * 1e6)),
    h("td", { class: "faint" }, when(run.created_at)),
  );
}

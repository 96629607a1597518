import { send } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { shortId } from "../lib/format.js";
import { href } from "../lib/route.js";
import { badge, button, listPage, table, when } from "../ui/parts.js";
import { action, empty, paged } from "../ui/states.js";

/** @import { Json, Page } from "../lib/types.js" */
/** @typedef {{ cron_id: string, assistant_id: string, thread_id?: string, schedule: string, timezone?: string, enabled: boolean, next_run_date?: string, end_time?: string, payload?: Json }} Cron */

const pageSize = 50;

/** @param {Page} page */
export async function cronsView(page) {
  const about = "Runs that start on a schedule.";
  if (page.info.read_only) return listPage("Crons", about, empty("lock", "Crons belong to a server", "Open Studio through the serve command to see and pause them."));
  /** @type {Json[]} */
  const assistants = await send("POST", "assistants/search", { limit: 1000 });
  const names = new Map(assistants.map((a) => [a.assistant_id, a.name || a.graph_id]));
  const body = h("tbody");
  const problems = h("div");

  /**
   * @param {Cron} cron
   * @returns {HTMLElement}
   */
  function row(cron) {
    const onclick = action(problems, async () => {
      const next = row(await send("PATCH", `runs/crons/${encodeURIComponent(cron.cron_id)}`, { enabled: !cron.enabled }));
      element.replaceWith(next);
      next.querySelector("button")?.focus();
    });
    const ended = cron.enabled ? !cron.next_run_date : Date.parse(cron.end_time ?? "") < Date.now();
    const toggle = cron.enabled ? button("pause", "Pause", { onclick }) : button("play", "Resume", { onclick });
    const element = h("tr", {},
      h("td", { class: "lead" }, h("span", { class: "two-lines" },
        h("b", {}, names.get(cron.assistant_id) ?? shortId(cron.assistant_id)),
        h("span", { class: "clip preview" }, JSON.stringify(cron.payload?.input ?? {}).slice(0, 200)),
      )),
      h("td", {}, h("code", {}, cron.schedule), h("span", { class: "faint" }, ` ${cron.timezone || "UTC"}`)),
      h("td", {}, cron.thread_id ? h("a", { href: href(["thread", cron.thread_id]) }, h("code", {}, shortId(cron.thread_id))) : h("span", { class: "faint" }, "A new one each time")),
      h("td", {}, badge(ended ? "ended" : cron.enabled ? "active" : "paused")),
      h("td", { class: "faint" }, cron.enabled && cron.next_run_date && when(cron.next_run_date)),
      h("td", {}, !ended && page.info.may.schedule && toggle),
    );
    return element;
  }
  const more = await paged(body, async (offset = 0) => {
    const items = await send("POST", "runs/crons/search", { limit: pageSize, offset });
    return { items, next: items.length === pageSize && offset + pageSize };
  }, row);
  const list = body.hasChildNodes() ? table(["Assistant", "Schedule", "Thread", "Status", "Next run", ""], body) : empty("clock", "No crons", "Create one with POST /runs/crons, or an SDK's crons.create.");
  return listPage("Crons", about, h("div", { class: "stack" }, problems, list), more);
}

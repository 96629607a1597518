// Everything that changes a thread. It goes through the server's protocol.

import { ApiError, request, send } from "./api.js";
import { parse } from "./json.js";

/** @import { Json, Snapshot, ThreadInfo } from "./types.js" */

/** @param {string} id */
const pathOf = (id) => `threads/${encodeURIComponent(id)}`;

/** @param {number} ms */
export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/**
 * @param {string} graph
 * @returns {Promise<string>} the thread's id
 */
export async function createThread(graph) {
  return (await send("POST", "threads", { metadata: { graph_id: graph } })).thread_id;
}

/**
 * Starts a run that goes on whether or not anybody watches.
 * @param {Pick<ThreadInfo, "thread" | "graph" | "metadata">} thread
 * @param {Json} body its input, command or checkpoint; with none the thread continues
 * @returns {Promise<string>} the run's id
 */
export async function startRun(thread, body) {
  const run = await send("POST", `${pathOf(thread.thread)}/runs`, {
    assistant_id: thread.metadata?.assistant_id ?? thread.graph,
    stream_mode: ["messages-tuple", "tasks", "custom"],
    stream_subgraphs: true,
    stream_resumable: true,
    strict_resume: true,
    ...body,
  });
  return run.run_id;
}

/** @param {Snapshot} snapshot */
export const checkpointOf = (snapshot) => ({ checkpoint_id: snapshot.id, checkpoint_ns: snapshot.namespace ?? "" });

/**
 * Saves a checkpoint after another, as if a node had set these fields.
 * @param {string} thread
 * @param {Snapshot} snapshot
 * @param {[string, Json][]} fields
 * @param {string} node
 * @returns {Promise<Json>} the new checkpoint
 */
export async function saveEdit(thread, snapshot, fields, node) {
  const values = Object.fromEntries(fields.map(([name, value]) => [name, { __overwrite__: value }]));
  const body = { values, as_node: node || undefined, checkpoint: checkpointOf(snapshot) };
  return (await send("POST", `${pathOf(thread)}/state`, body)).checkpoint;
}

/**
 * @param {string} thread
 * @returns {Promise<{ live?: string, failed?: string }>} the run that is under way or next to start, and the last if it failed
 */
export async function runsOf(thread) {
  /** @type {{ run_id: string, status: string }[]} */
  const newestFirst = await send("GET", `${pathOf(thread)}/runs?limit=50`);
  const live = newestFirst.find((run) => run.status === "running") ?? newestFirst.findLast((run) => run.status === "pending");
  return { live: live?.run_id, failed: newestFirst[0]?.status === "error" ? newestFirst[0].run_id : undefined };
}

/**
 * @param {string} thread
 * @param {string} run one that has failed
 * @returns {Promise<string>}
 */
export const errorOf = async (thread, run) => (await send("GET", `${pathOf(thread)}/runs/${run}/join`))?.__error__?.message ?? "The run failed.";

/**
 * @param {string} thread
 * @param {string} run
 */
export const stopRun = (thread, run) => send("POST", `${pathOf(thread)}/runs/${run}/cancel?wait=1&action=interrupt`);

/**
 * Waits for a run to end, and throws its error. It polls, because a browser
 * allows only six open requests.
 * @param {string} thread
 * @param {string} run
 * @param {AbortSignal} signal
 */
export async function awaitRun(thread, run, signal) {
  const path = `${pathOf(thread)}/runs/${run}`;
  for (let wait = 100; !signal.aborted; wait = Math.min(2 * wait, 2000)) {
    await pause(wait);
    const { status } = await send("GET", path);
    if (status === "error" || status === "timeout") throw new Error(await errorOf(thread, run));
    if (status !== "pending" && status !== "running") return;
  }
}

/**
 * Yields a run's events from its start to its end, across dropped connections.
 * @param {string} thread
 * @param {string} run
 * @param {AbortSignal} signal
 */
export async function* runEvents(thread, run, signal) {
  let lastId = "-1";
  for (let failures = 1; ; failures++) {
    try {
      const response = await request(`../${pathOf(thread)}/runs/${run}/stream`, { signal, headers: { "Last-Event-ID": lastId } });
      for await (const frame of frames(response)) {
        lastId = frame.id || lastId;
        failures = 1;
        const [kind, ...namespace] = frame.event.split("|");
        if (kind === "end") return;
        yield { kind, namespace, data: parse(frame.data) };
      }
    } catch (error) {
      if (signal.aborted || (error instanceof ApiError && error.status >= 400 && error.status < 500)) throw error;
    }
    if (failures === 6) throw new Error("The connection to the run was lost. The run itself goes on.");
    await pause(500 * failures);
  }
}

/**
 * Reads server-sent events. EventSource cannot ask for a replay from the start.
 * @param {Response} response
 */
async function* frames(response) {
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  let frame = { id: "", event: "", data: "" };
  for (let chunk = await reader?.read(); chunk && !chunk.done; chunk = await reader?.read()) {
    const lines = (rest + chunk.value).split(/\r?\n/);
    rest = lines.pop() ?? "";
    for (const line of lines) {
      const [, name, value] = /^(id|event|data): ?(.*)$/s.exec(line) ?? [];
      if (name === "id" || name === "event" || name === "data") frame[name] += value;
      if (line !== "") continue;
      if (frame.data) yield frame;
      frame = { id: "", event: "", data: "" };
    }
  }
}

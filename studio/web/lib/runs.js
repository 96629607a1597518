// Everything that changes a thread. It goes through the server's protocol.

import { ApiError, read, request, send } from "./api.js";
import { parse } from "./json.js";

/** @import { Json, Run, Snapshot, State, ThreadInfo } from "./types.js" */

/** @param {string} id */
const pathOf = (id) => `threads/${encodeURIComponent(id)}`;

/** @param {number} ms */
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** Returns a random id. Browsers offer randomUUID only over HTTPS. */
export const newId = () => Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");

/** @type {Map<string, string>} The idempotency key of each request whose reply was lost. */
const unanswered = new Map();

/**
 * Posts so that pressing again after a lost reply does not do it twice.
 * @param {string} path
 * @param {Json} body
 */
async function postOnce(path, body) {
  const same = JSON.stringify([path, body]);
  const key = unanswered.get(same) ?? newId();
  unanswered.set(same, key);
  try {
    const reply = await send("POST", path, body, { "Idempotency-Key": key });
    unanswered.delete(same);
    return reply;
  } catch (error) {
    if (isRefusal(error)) unanswered.delete(same);
    throw error;
  }
}

/** @param {unknown} error */
const isRefusal = (error) => error instanceof ApiError && error.status >= 400 && error.status < 500;

/**
 * @param {string} graph
 * @returns {Promise<string>} the thread's id
 */
export async function createThread(graph) {
  return (await send("POST", "threads", { metadata: { graph_id: graph } })).thread_id;
}

/**
 * Starts a run that goes on whether or not anybody watches. Without input it keeps the context of the last.
 * @param {Pick<ThreadInfo, "thread" | "graph" | "metadata">} thread
 * @param {Json} body its input, command or checkpoint; with none the thread continues
 * @returns {Promise<string>} the run's id
 */
export async function startRun(thread, body) {
  const run = await postOnce(`${pathOf(thread.thread)}/runs`, {
    assistant_id: thread.metadata?.assistant_id ?? thread.graph,
    stream_mode: ["messages-tuple", "tasks", "custom"],
    stream_subgraphs: true,
    stream_resumable: true,
    strict_resume: true,
    ...body,
  });
  return run.run_id;
}

/**
 * Answers a question, unless it has stopped waiting since the page showed it.
 * @param {ThreadInfo} thread
 * @param {string} question its id
 * @param {Json} value
 * @returns {Promise<string | undefined>} the run's id, if the answer was sent
 */
export async function answerQuestion(thread, question, value) {
  /** @type {State} */
  const { snapshot } = await read("state", { thread: thread.thread });
  if (!snapshot.interrupts?.some(({ id }) => id === question)) return undefined;
  return startRun(thread, { command: { resume: { [question]: value } } });
}

/**
 * @param {string} thread
 * @param {string} name
 * @param {Json} value
 */
export const sendSignal = (thread, name, value) => postOnce(`${pathOf(thread)}/signals`, { name, value });

/** @param {Snapshot} snapshot */
export const checkpointOf = (snapshot) => ({ checkpoint_id: snapshot.id, checkpoint_ns: snapshot.namespace ?? "" });

/**
 * Returns the values of an update that replaces each field whole.
 * @param {[string, Json][]} fields
 */
export const replacing = (fields) => Object.fromEntries(fields.map(([name, value]) => [name, { __overwrite__: value }]));

/**
 * Saves a checkpoint after another, as if a node had written these values.
 * @param {string} thread
 * @param {Snapshot} snapshot
 * @param {Json} values
 * @param {string} node
 * @returns {Promise<Json>} the new checkpoint
 */
export async function saveEdit(thread, snapshot, values, node) {
  return (await send("POST", `${pathOf(thread)}/state`, { values, as_node: node, checkpoint: checkpointOf(snapshot) })).checkpoint;
}

/**
 * Returns the run that is under way or next to start, those that were sent to steer, and the newest.
 * @param {string} thread
 * @returns {Promise<{ live?: Run, steering: Run[], newest?: Run }>}
 */
export async function runsOf(thread) {
  /** @type {Run[]} */
  const newestFirst = await send("GET", `${pathOf(thread)}/runs?limit=50`);
  const pending = newestFirst.filter((run) => run.status === "pending").reverse();
  const steers = (/** @type {Run} */ run) => run.multitask_strategy === "steer";
  return {
    live: newestFirst.find((run) => run.status === "running") ?? pending.find((run) => !steers(run)),
    steering: newestFirst.filter(steers).reverse(),
    newest: newestFirst[0],
  };
}

/**
 * Reports whether a run failed at its request, so that it has changed nothing.
 * @param {Run} run
 */
export const wasRefused = (run) => run.error?.error === "ValueError";

/** @param {Run} run */
export const errorOf = (run) => run.error?.detail ?? run.error?.message ?? "The run failed.";

/**
 * @param {string} thread
 * @param {string} run
 */
export const stopRun = (thread, run) => send("POST", `${pathOf(thread)}/runs/${run}/cancel?wait=1&action=interrupt`);

/**
 * Waits for a run to end, or for the signal. It polls, because a browser allows only six open requests.
 * @param {string} thread
 * @param {string} id
 * @param {AbortSignal} signal
 * @returns {Promise<Run>}
 */
export async function awaitRun(thread, id, signal) {
  for (let wait = 100; ; wait = Math.min(2 * wait, 2000)) {
    await pause(wait);
    /** @type {Run} */
    const run = await send("GET", `${pathOf(thread)}/runs/${id}`);
    if (signal.aborted || (run.status !== "pending" && run.status !== "running")) return run;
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
      if (signal.aborted || isRefusal(error)) throw error;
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

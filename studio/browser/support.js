import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

export const { STUDIO_OPEN: open, STUDIO_KEYED: keyed, STUDIO_READ_ONLY: readOnly } = process.env;

export function launch() {
  const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium")).find(existsSync);
  return chromium.launch({ executablePath: process.env.CHROMIUM ?? onPath, args: ["--disable-gpu", "--disable-quic"] });
}

/** Calls the protocol of the server without keys or, given a caller's name, of the one with them. */
export async function post(path, body, caller) {
  const headers = { "Content-Type": "application/json", ...(caller && { "X-Api-Key": `key-of-${caller}` }) };
  const response = await fetch(new URL(`../${path}`, caller ? keyed : open), { method: "POST", headers, body: JSON.stringify(body) });
  if (!response.ok) throw new Error(`POST ${path}: ${await response.text()}`);
  return response.json();
}

/** Runs a graph on a new thread until it stops, and returns the thread's id. */
export async function ran(graph, body = {}, caller = undefined) {
  const { thread_id: thread } = await post("threads", { metadata: body.metadata }, caller);
  await post(`threads/${thread}/runs/wait`, { assistant_id: graph, input: {}, ...body }, caller);
  return thread;
}

/** Returns a thread's values on the server without keys. */
export const valuesOf = async (thread) => (await post(`threads/${thread}/state/checkpoint`, {})).values;

export const saying = (content) => ({ input: { messages: [{ type: "human", content }] } });

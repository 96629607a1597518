import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { Client } from "@langchain/langgraph-sdk";

/** The URL of the server that has the fixture graphs. */
export const server = process.env.SERVER_URL;
assert(server, "SERVER_URL is not set; run scripts/clients");

/** How many milliseconds a test waits for anything. */
export const patience = Number(process.env.PATIENCE ?? 60_000);

/** A client of that server. */
export const client = new Client({ apiUrl: server, apiKey: null });

/**
 * Repeats a check until it passes.
 * @template T
 * @param {() => T | Promise<T>} check
 * @returns {Promise<T>}
 */
export async function eventually(check) {
  for (const deadline = Date.now() + patience; ; await sleep(50)) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

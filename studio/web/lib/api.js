import { parse, parseLoosely } from "./json.js";

/** @import { Json } from "./types.js" */

// Without any name and password that the page was opened with, which fetch refuses.
const base = location.origin + location.pathname;

export class ApiError extends Error {
  /**
   * @param {number} status zero if there was no answer
   * @param {string} message
   */
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

const keyName = `heddle.key ${location.pathname}`;

/** Returns the key that this tab has signed in with, or "". */
export const keptKey = () => sessionStorage.getItem(keyName) ?? "";

/** @param {string} key "" to forget it */
export const keepKey = (key) => (key ? sessionStorage.setItem(keyName, key) : sessionStorage.removeItem(keyName));

/**
 * @param {string} url
 * @param {Omit<RequestInit, "headers"> & { headers?: Record<string, string> }} init
 */
export async function request(url, init) {
  // The first header keeps the browser's own prompt away, since the page has one.
  const headers = { "X-Requested-With": "Studio", ...(keptKey() && { Authorization: `Bearer ${keptKey()}` }), ...init.headers };
  const response = await fetch(new URL(url, base), { ...init, headers }).catch((error) => {
    throw init.signal?.aborted ? error : new ApiError(0, "The server cannot be reached. Is it still running?");
  });
  if (response.status === 401) dispatchEvent(new Event("heddle-unauthorized"));
  if (response.ok) return response;
  const text = await response.text();
  throw new ApiError(response.status, String(parseLoosely(text)?.detail ?? (text || response.statusText)));
}

/**
 * Calls Studio's own API. Empty parameters are left out, and others than strings go as JSON.
 * @param {string} endpoint
 * @param {Record<string, Json>} [params]
 * @param {AbortSignal} [signal]
 * @returns {Promise<Json>}
 */
export async function read(endpoint, params = {}, signal = undefined) {
  const query = new URLSearchParams();
  for (const [name, value] of Object.entries(params)) {
    if (value) query.set(name, typeof value === "string" ? value : JSON.stringify(value));
  }
  return parse(await (await request(`api/${endpoint}?${query}`, { signal })).text());
}

/**
 * Calls a route of the server that Studio is mounted on.
 * @param {string} method
 * @param {string} path
 * @param {Json} [body]
 * @param {Record<string, string>} [headers]
 * @returns {Promise<Json>}
 */
export async function send(method, path, body, headers = {}) {
  const response = await request(`../${path}`, { method, headers: { "Content-Type": "application/json", ...headers }, body: JSON.stringify(body) });
  const text = await response.text();
  return text ? parse(text) : null;
}

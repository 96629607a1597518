/** @import { Json } from "./types.js" */

/** @type {{ rawJSON?: (text: string) => unknown, isRawJSON?: (value: unknown) => boolean }} */
const raw = /** @type {any} */ (JSON);

/**
 * Parses JSON. An integer beyond 2^53 keeps its digits, in browsers that can.
 * @param {string} text
 * @returns {Json}
 */
export function parse(text) {
  if (!/\d{16}/.test(text)) return JSON.parse(text);
  /** @type {(key: string, value: unknown, context?: { source?: string }) => unknown} */
  const keepDigits = (_key, value, context) =>
    Number.isInteger(value) && !Number.isSafeInteger(value) && context?.source && raw.rawJSON ? raw.rawJSON(context.source) : value;
  return JSON.parse(text, keepDigits);
}

/**
 * Reads what a person typed as JSON if it is that, and otherwise as a string.
 * @param {string} text
 */
export function parseLoosely(text) {
  try {
    return parse(text);
  } catch {
    return text;
  }
}

/** @param {Json} value */
export const pretty = (value) => JSON.stringify(value, null, 2);

/** @param {Json} value */
export const plain = (value) => (typeof value === "string" ? value : JSON.stringify(value));

/** @param {Json} value */
export const isContainer = (value) => typeof value === "object" && value !== null && !raw.isRawJSON?.(value);

/** @param {Json} value */
export const isMessages = (value) =>
  Array.isArray(value) && value.length > 0 && value.every((m) => ["human", "ai", "tool", "system"].includes(m?.type) && "content" in m);

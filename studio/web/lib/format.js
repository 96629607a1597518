/** @param {number} ns */
export function duration(ns) {
  const ms = ns / 1e6;
  if (ms < 1) return ns ? "<1 ms" : "0 ms";
  if (ms < 999.5) return `${Math.round(ms)} ms`;
  if (ms < 60e3) return `${Number((ms / 1e3).toPrecision(3))} s`;
  if (ms < 3600e3) return `${Number((ms / 60e3).toFixed(1))} min`;
  if (ms < 48 * 3600e3) return `${Number((ms / 3600e3).toFixed(1))} h`;
  return `${Math.round(ms / 86400e3)} days`;
}

const relative = new Intl.RelativeTimeFormat("en", { style: "narrow" });

/** @type {[Intl.RelativeTimeFormatUnit, number][]} */
const units = [["year", 365 * 86400], ["month", 30 * 86400], ["day", 86400], ["hour", 3600], ["minute", 60]];

/** @param {string} time */
export function fromNow(time) {
  const seconds = (Date.parse(time) - Date.now()) / 1000;
  const unit = units.find(([, size]) => Math.abs(seconds) >= size);
  if (unit) return relative.format(Math.trunc(seconds / unit[1]), unit[0]);
  return seconds > 2 ? "within a minute" : "just now";
}

/** @param {number} n */
export const compact = (n) => n.toLocaleString("en", { notation: "compact", maximumFractionDigits: 1 });

/**
 * Writes a cost. Prices name no currency, so neither does this.
 * @param {number} amount
 */
export const cost = (amount) => amount.toLocaleString("en", amount < 1 ? { maximumSignificantDigits: 3 } : { minimumFractionDigits: 2, maximumFractionDigits: 2 });

/** @param {number} share */
export const percent = (share) => (share > 0 && share < 0.005 ? "<1%" : `${Math.round(share * 100)}%`);

/**
 * @param {number} n
 * @param {string} noun
 */
export const count = (n, noun) => `${n.toLocaleString("en")} ${noun}${n === 1 ? "" : "s"}`;

/** @param {string} name */
export const nodeName = (name) => (name === "__start__" ? "start" : name === "__end__" ? "end" : name);

/**
 * Cuts a UUID to its start and end; the start alone repeats in time-ordered ones.
 * @param {string} id
 */
export const shortId = (id) => (/^[0-9a-f-]{32,36}$/.test(id) ? `${id.slice(0, 8)}…${id.slice(-4)}` : id);

/**
 * Returns the subgraph nodes that lead to a namespace.
 * @param {string[]} calls
 */
export const nodesOf = (calls) => calls.map((call) => call.split(":")[0]);

/**
 * Names a checkpoint.
 * @param {string} source
 * @param {string[]} [writers]
 */
export function titleOf(source, writers = []) {
  if (source === "loop") return writers.map(nodeName).join(", ");
  if (source === "update") return writers.length ? `Edited as ${writers.map(nodeName).join(", ")}` : "Edited";
  return source === "input" ? "Input" : "Fork";
}

/**
 * Returns the next round number, for an axis.
 * @param {number} n
 */
export function roundUp(n) {
  const power = 10 ** Math.floor(Math.log10(n));
  return power * ([1, 2, 5].find((factor) => factor * power >= n) ?? 10);
}

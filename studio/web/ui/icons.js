import { svg } from "../lib/dom.js";

// Strokes on a grid of 16.
export const paths = {
  alert: "M8 2.2 14.3 13.3H1.7ZM8 6.5v3M8 11.4v.1",
  check: "m3 8.5 3.2 3.2L13 4.5",
  chevron: "m6 3.5 4.5 4.5L6 12.5",
  clock: "M8 2a6 6 0 1 0 0 12A6 6 0 0 0 8 2ZM8 4.8V8l2.2 1.4",
  fit: "M2.5 6V2.5H6M10 2.5h3.5V6M13.5 10v3.5H10M6 13.5H2.5V10",
  folder: "M2 4h4l1.5 1.7H14V13H2Z",
  fork: "M4.5 2.5v11M4.5 10.5c0-3.5 7-2 7-6M9.5 5l2-2.2 2 2.2",
  graph: "M6 2h4v3.5H6ZM2 10.5h4V14H2ZM10 10.5h4V14h-4ZM8 5.5V8M4 10.5V8h8v2.5",
  inbox: "M2 9l1.8-6h8.4L14 9v4H2ZM2 9h3.5l1 1.8h3l1-1.8H14",
  lock: "M3.5 7.2h9v6.3h-9ZM5.5 7.2V5a2.5 2.5 0 0 1 5 0v2.2",
  minus: "M3.5 8h9",
  model: "M8 2c.6 3.6 2.4 5.4 6 6-3.6.6-5.4 2.4-6 6-.6-3.6-2.4-5.4-6-6 3.6-.6 5.4-2.4 6-6Z",
  node: "M8 5.2a2.8 2.8 0 1 0 0 5.6 2.8 2.8 0 0 0 0-5.6ZM8 2v3.2M8 10.8V14",
  pause: "M5.5 3.5v9M10.5 3.5v9",
  play: "M4.5 3v10l8.5-5Z",
  plus: "M3.5 8h9M8 3.5v9",
  search: "M7 2.5a4.5 4.5 0 1 0 0 9 4.5 4.5 0 0 0 0-9ZM10.3 10.3l3.2 3.2",
  send: "M8 13V3M3.8 7.2 8 3l4.2 4.2",
  stop: "M4 4h8v8H4Z",
  store: "M3 4c0-2.4 10-2.4 10 0S3 6.4 3 4ZM3 4v8c0 2.4 10 2.4 10 0V4M3 8c0 2.4 10 2.4 10 0",
  subgraph: "M8 2.2 14 5.5 8 8.8 2 5.5ZM2 9.8l6 3.4 6-3.4",
  theme: "M8 2a6 6 0 1 0 0 12A6 6 0 0 0 8 2ZM8 2v12M8 5.5h5.2M8 8h6M8 10.5h5.2",
  threads: "M2 4c3-2.5 4 2 6.5.5S12 3 14 4M2 8c3-2.5 4 2 6.5.5S12 7 14 8M2 12c3-2.5 4 2 6.5.5S12 11 14 12",
  tool: "M3 4.5 6.5 8 3 11.5M8.5 12H13",
  worker: "M2.5 5.5h8v8h-8ZM5.5 2.5h8v8",
};

/** @typedef {keyof typeof paths} IconName */

/** @param {IconName} name */
export const icon = (name) => svg("svg", { class: "icon", viewBox: "0 0 16 16", "aria-hidden": "true" }, svg("path", { d: paths[name] }));

// The server renders Markdown as a tree. Only the tags and attributes that are named here become elements.

import { request } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { messageOf } from "./states.js";
import { longText } from "./value.js";

/** @import { Leaf } from "../lib/dom.js" */
/** @typedef {string | { tag: string, attributes?: Record<string, string>, children?: Part[] }} Part */

// In characters, which keeps a text and a request within the server's limits in bytes.
const maxText = 40_000;
const maxBatch = 250_000;

const plainTags = /** @type {const} */ (["p", "br", "hr", "em", "strong", "del", "code", "pre", "blockquote", "ul", "li", "table", "thead", "tbody", "tr"]);

/** @type {{ text: string, element: HTMLElement }[]} */
let queue = [];

/**
 * Shows a text at once as it is, and as Markdown when that has been rendered.
 * @param {string} text
 */
export function markdown(text) {
  const element = h("div", { class: "said" }, longText(text));
  if (text.length > maxText || !/[*_`#|[<>~]|^\s*([-+=]|\d+[.)])/m.test(text)) return element;
  if (queue.length === 0) queueMicrotask(renderQueue);
  queue.push({ text, element });
  return element;
}

async function renderQueue() {
  const waiting = queue;
  queue = [];
  let batch = [];
  let size = 0;
  for (const item of waiting) {
    if (size + item.text.length > maxBatch) {
      await render(batch);
      batch = [];
      size = 0;
    }
    batch.push(item);
    size += item.text.length;
  }
  await render(batch);
}

/** @param {typeof queue} batch */
async function render(batch) {
  try {
    const response = await request("api/markdown", { method: "POST", body: JSON.stringify(batch.map(({ text }) => text)) });
    /** @type {(Part[] | null)[]} */
    const trees = await response.json();
    batch.forEach(({ element }, i) => {
      const tree = trees[i];
      if (tree) fill(element, tree.map(nodeOf)).classList.add("markdown");
    });
  } catch (error) {
    for (const { element } of batch) element.title = `This is shown as plain text. ${messageOf(error)}`;
  }
}

/**
 * @param {Part} part
 * @returns {Leaf}
 */
function nodeOf(part) {
  if (typeof part === "string") return part;
  const { tag, attributes = {} } = part;
  const children = (part.children ?? []).map(nodeOf);
  const plain = plainTags.find((name) => name === tag);
  if (plain) return h(plain, {}, children);
  if (tag === "th" || tag === "td") return h(tag, { align: attributes.align }, children);
  if (tag === "ol") return h(tag, { start: attributes.start }, children);
  if (tag === "a") return link(attributes.href, children);
  // An image is not fetched: its address is the sender's choice.
  if (tag === "img") return link(attributes.src, [`Image: ${attributes.alt || attributes.src}`]);
  // A message's headings rank below the page's.
  if (/^h[1-6]$/.test(tag)) return h(tag === "h1" ? "h4" : tag === "h2" ? "h5" : "h6", {}, children);
  return h("span", {}, children);
}

/**
 * @param {string} address
 * @param {Leaf[]} children
 */
function link(address, children) {
  if (!/^(https?:\/\/|mailto:)/i.test(address)) return h("span", { title: address }, children);
  return h("a", { href: address, title: address, target: "_blank", rel: "noopener noreferrer" }, children);
}

// React looks for a document as it loads, so a test imports this first.
import { JSDOM } from "jsdom";

/** The page in which hooks are rendered without a browser. */
export const dom = new JSDOM("<body></body>", { url: "http://localhost/" });

Object.assign(globalThis, { window: dom.window, document: dom.window.document, sessionStorage: dom.window.sessionStorage });
globalThis.navigator ??= dom.window.navigator;

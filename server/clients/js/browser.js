import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer } from "node:http";
import { delimiter, join } from "node:path";
import { build } from "esbuild";
import { chromium } from "playwright-core";
import { eventually, patience, server } from "./server.js";

/** Serves the page on a port of its own, so that its calls cross origins, and starts a browser. */
export async function startSite() {
  const { outputFiles } = await build({ entryPoints: [join(import.meta.dirname, "page.js")], bundle: true, minify: true, format: "esm", write: false });
  const site = createServer((request, response) => {
    const script = request.url === "/page.js";
    response.writeHead(200, { "Content-Type": script ? "text/javascript" : "text/html", "Cache-Control": "max-age=600" });
    response.end(script ? outputFiles[0].contents : '<!doctype html><meta charset="utf-8"><body><script type="module" src="/page.js"></script>');
  });
  const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium")).find(existsSync);
  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? onPath, args: ["--disable-gpu", "--disable-quic"] });
  await once(site.listen(0, "127.0.0.1"), "listening");
  return {
    async open(t, hook, graph) {
      // The page gets a context of its own. Pages that share one share six connections
      // to the server, and the streams of three pages would leave none for a command.
      const page = await browser.newPage({ baseURL: `http://localhost:${site.address().port}` });
      page.setDefaultTimeout(patience);
      return openChat(t, page, new URLSearchParams({ hook, graph, server }));
    },
    async close() {
      await browser.close();
      site.close();
    },
  };
}

async function openChat(t, page, query) {
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("response", (response) => response.status() >= 400 && faults.push(`${response.status()} from ${response.url()}`));
  t.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(`/?${query}`);
  const press = (name, within = page) => within.getByRole("button", { name }).first().dispatchEvent("click");
  const type = (input) => page.locator("input").fill(typeof input === "string" ? input : JSON.stringify(input));
  const read = () => page.evaluate(() => ({
    ...JSON.parse(document.querySelector("output").textContent),
    lines: [...document.querySelectorAll("li p")].map((line) => line.textContent),
  }));
  const atRest = { busy: false, error: null, question: null, values: {}, lines: [], faults: [] };
  return {
    press,
    reload: () => page.reload(),
    /** Holds back the thread protocol's streams that open from now on, and returns what lets them go. */
    async holdEvents() {
      let release;
      const released = new Promise((resolve) => (release = resolve));
      await page.route("**/stream/events", (route) => released.then(() => route.continue()));
      return release;
    },
    thread: () => page.evaluate(() => new URLSearchParams(location.search).get("thread")),
    async send(input) {
      await type(input);
      await press("Send");
    },
    async edit(text, input) {
      await type(input);
      await press("Edit", page.locator("li", { has: page.getByText(text, { exact: true }) }));
    },
    /** Waits until the page shows this, and is otherwise empty and at rest. A failure lists the faults, which often are its cause. */
    shows: (want) => eventually(async () => assert.deepEqual({ ...(await read()), faults }, { ...atRest, ...want })),
  };
}

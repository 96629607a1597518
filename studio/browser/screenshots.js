// Saves a picture of every view, in both themes, in the folder $STUDIO_SHOTS.
// $STUDIO_VIEWS, such as "run,trace", takes only those.

import { join } from "node:path";
import { keyed, launch, open, post, ran, readOnly, saying } from "./support.js";

const click = (name) => (page) => page.getByRole("button", { name }).first().click();

const signIn = (name) => async (page) => {
  await page.getByLabel("API key or token").fill(`key-of-${name}`);
  await page.keyboard.press("Enter");
  await page.locator(".account").waitFor();
  await page.waitForLoadState("networkidle");
};

const failed = await ran("workers", { input: { note: "Three parcels" } });
const twins = await ran("twins", saying("Refund both orders."));
await post(`threads/${twins}/runs/wait`, { assistant_id: "twins", command: { resume: { decisions: [{ type: "approve" }, { type: "approve" }] } } });
const { thread_id: waiting } = await post("threads", {});
await post(`threads/${waiting}/runs`, { assistant_id: "shop", ...saying("One throw, please.") });
const asking = await ran("desk", { metadata: { order: "100507" }, input: { note: "# Invoice 17\nFor **two** throws." } }, "ann");
await post(`threads/${asking}/runs`, { assistant_id: "desk", input: {}, after_seconds: 3600 }, "ann");
await ran("support", saying("I was charged twice."), "gus");

const views = {
  signin: [keyed],
  phone: [keyed, signIn("rae")],
  runs: [`${keyed}#/runs`, signIn("ann")],
  failed: [`${open}#/thread/${failed}`],
  repair: [`${open}#/thread/${failed}`, click("Fix the state")],
  failure: [`${open}#/thread/${failed}/timeline`],
  markdown: [`${open}#/thread/${twins}`],
  prompt: [`${open}#/thread/${twins}/trace`, (page) => page.locator(".span[data-kind=model]").last().click()],
  replay: [`${open}#/thread/${await ran("drifts")}/replay`, click("Replay")],
  waits: [`${open}#/thread/${waiting}`, (page) => page.locator(".kin").waitFor()],
  threads: [`${open}#/threads`],
  inbox: [`${open}#/inbox`],
  graph: [`${open}#/graph/support?open=billing`],
  form: [`${open}#/graph/report`],
  run: [`${open}#/thread/ticket-waiting?open=billing`],
  timeline: [`${open}#/thread/wool-prices/timeline`, (page) => page.locator(".step", { hasText: "write" }).nth(1).click()],
  fork: [`${open}#/thread/wool-prices/timeline`, click("Edit and fork")],
  trace: [`${open}#/thread/ticket-refunded/trace`, click("issue_refund")],
  retries: [`${open}#/thread/linen-outlook/trace`, click("2 tries")],
  insights: [`${open}#/graph/support/insights`],
  store: [`${open}#/store`],
  crons: [`${open}#/crons`],
  missing: [`${open}#/thread/nobody`],
  inferred: [`${readOnly}#/graph/support?open=billing`],
  streaming: [`${open}#/graph/support`, async (page) => {
    await page.getByLabel("Message").fill("How do I wash it? Please take your time.");
    await page.keyboard.press("Enter");
    await page.getByText("Wash it cold on a wool").waitFor();
  }],
};

await post("runs/crons", { assistant_id: "report", schedule: "0 7 * * 1", timezone: "Europe/Oslo", input: { topic: "The week in wool" } });
await post("runs/crons", { assistant_id: "report", schedule: "30 5 1 * *", enabled: false, input: { topic: "Monthly returns" } });

const sizes = { run: { width: 1520, height: 980 }, phone: { width: 375, height: 1500 } };
const only = process.env.STUDIO_VIEWS?.split(",");
const browser = await launch();
for (const [name, [url, prepare]] of Object.entries(views)) {
  if (only && !only.includes(name)) continue;
  const page = await browser.newPage({ viewport: sizes[name] ?? { width: 1360, height: 850 }, reducedMotion: "reduce" });
  page.on("pageerror", (error) => console.error(name, error));
  await page.goto(url, { waitUntil: name === "waits" ? "load" : "networkidle" });
  await prepare?.(page);
  await page.locator(".loading").waitFor({ state: "detached" });
  await page.waitForTimeout(400);
  for (const colorScheme of ["light", "dark"]) {
    await page.emulateMedia({ colorScheme });
    await page.screenshot({ path: join(process.env.STUDIO_SHOTS, `${name}-${colorScheme}.png`) });
  }
  await page.close();
}
await browser.close();

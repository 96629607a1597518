// Saves a picture of every view, in both themes, in the folder $STUDIO_SHOTS.
// $STUDIO_VIEWS, such as "run,trace", takes only those.

import { join } from "node:path";
import { launch, open, post, readOnly } from "./support.js";

const click = (name) => (page) => page.getByRole("button", { name }).first().click();

const views = {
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

const only = process.env.STUDIO_VIEWS?.split(",");
const browser = await launch();
for (const [name, [url, prepare]] of Object.entries(views)) {
  if (only && !only.includes(name)) continue;
  const page = await browser.newPage({ viewport: name === "run" ? { width: 1520, height: 980 } : { width: 1360, height: 850 }, reducedMotion: "reduce" });
  page.on("pageerror", (error) => console.error(name, error));
  await page.goto(url, { waitUntil: "networkidle" });
  await prepare?.(page);
  await page.waitForTimeout(400);
  for (const colorScheme of ["light", "dark"]) {
    await page.emulateMedia({ colorScheme });
    await page.screenshot({ path: join(process.env.STUDIO_SHOTS, `${name}-${colorScheme}.png`) });
  }
  await page.close();
}
await browser.close();

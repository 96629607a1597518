// The studio command, on any database.

import assert from "node:assert/strict";
import { test } from "node:test";
import { readOnly } from "./support.js";
import { visit } from "./visit.js";

test("read-only, the graph is inferred and nothing offers to write", async (t) => {
  const { page, errors, see, follow, texts } = await visit(t, `${readOnly}#/graph/support`, { colorScheme: "dark" });
  await page.getByRole("button", { name: "Subgraph billing" }).press("Enter");
  await page.locator("[data-path='billing/tools']").waitFor();
  await follow("Insights");
  await see("the carrier answered 503");
  for (const [hash, text] of [["threads?metadata=channel=app&status=interrupted", "ticket-waiting"], ["store?text=lanolin", "Allergic"], ["inbox", "3 threads wait"], ["thread/ticket-waiting", "I was charged twice"], ["thread/wool-prices/timeline", "Whole state"]]) {
    await page.goto(`${readOnly}#/${hash}`);
    await see(text);
    assert.deepEqual(await texts("main :is(textarea, .button:not(.square, [type=submit])):visible"), [], hash);
  }

  const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  const dark = await background();
  await page.getByRole("button", { name: "Theme" }).click();
  assert.notEqual(await background(), dark);

  await page.goto(`${readOnly}#/thread/nobody`);
  await see('thread "nobody": not found');
  assert.match(errors.pop(), /404/);
});

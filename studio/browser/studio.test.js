import assert from "node:assert/strict";
import { test } from "node:test";
import { open, post } from "./support.js";
import { visit } from "./visit.js";

test("a run streams, lights its node, is rejoined after a reload, and stops", async (t) => {
  const { page, say, see, press, status, texts } = await visit(t, `${open}#/graph/support`);
  await say("How do I wash it? Please take your time.");
  for (const reload of [false, true]) {
    if (reload) await page.reload();
    await see("Wash it cold on a wool", ".streaming");
    await page.locator("[data-path=answer][data-state=running]").waitFor();
    assert.deepEqual(await texts(".streaming .said"), ["Wash it cold on a wool "]);
  }
  await press("Stop");
  await status("interrupted");
  await say("Never mind, just tell me.");
  await see("It gets softer every time.", ".messages:not(.streaming)");
  await status("idle");
  assert.equal((await texts(".message")).length, 3);
});

test("a tool call is approved from the inbox with other arguments, and shows in the trace", async (t) => {
  const { page, say, see, press, follow, status, texts } = await visit(t, `${open}#/graph/support`);
  await say("I was charged twice.");
  await status("interrupted");
  await see("It was charged twice, so I will refund one payment.");
  const thread = await page.locator("h1").textContent();

  await follow("Inbox");
  const card = page.getByRole("article", { name: thread });
  await card.getByLabel("amount").fill("lots");
  await press("Approve", card);
  await see("amount: enter a number");
  await card.getByLabel("amount").fill("40");
  await press("Approve", card);
  await see("Answered. The run has finished.");

  await follow("Open thread");
  await see("The second payment is on its way");
  await follow("Trace");
  await page.getByRole("button", { name: "issue_refund" }).click();
  await see("Refunded €40.00 for A-1042", ".detail");
  assert.deepEqual(await texts(".span[data-kind=tool] .clip"), ["find_order", "track_parcel", "issue_refund"]);
  await page.keyboard.press("End");
  await see("Tokens in", ".detail");
  await see("The second payment is on its way", ".detail");
  await see("Tools: find_order, track_parcel, issue_refund", ".detail");
  await see("Cost", ".detail");
});

test("a form starts a run, a form answers it, and an old step is edited and forked", async (t) => {
  const { page, see, press, follow, status, texts } = await visit(t, `${open}#/graph/report`);
  await page.getByLabel("topic").fill("Silk");
  await page.getByLabel("sources").fill("2");
  await press("Run");
  await page.getByLabel("publish").check();
  await press("Send answer");
  await status("idle");

  await follow("Timeline");
  await page.locator(".step", { hasText: "search" }).click();
  await see("Source 2 on Silk", ".diff");
  await press("Edit and fork");
  await page.getByRole("dialog").getByLabel("topic").fill("Hemp");
  await press("Fork and run");
  await see("# Hemp", ".question");

  await follow("Timeline");
  await see("Edited as search");
  assert.deepEqual(await texts(".step b"), ["write", "Edited as search", "publish", "review", "write", "search", "plan", "start", "Input"]);
  assert.equal(await page.locator(".rails circle.series1").count(), 3, "the old branch has a lane of its own");
  await page.locator(".step").first().focus();
  await page.keyboard.press("ArrowDown");
  await see("Hemp", ".diff");
  await page.reload();
  await see("Edited as search", ".detail");
  assert.deepEqual([await texts("del"), await texts("ins")], [["Silk"], ["Hemp"]]);

  await page.locator(".step", { hasText: "plan" }).click();
  await see("Step 1 plan");
  await press("Edit and fork");
  await press("Fork and run");
  await see("# Silk", ".question");
});

test("a link leads to an old step, and a step that does not exist keeps the page", async (t) => {
  const { thread_id: thread } = await post("threads", {});
  await post(`threads/${thread}/runs/wait`, { assistant_id: "counter", input: {} });
  const [old] = await post(`threads/${thread}/history`, { metadata: { step: 3 } });
  const [recent] = await post(`threads/${thread}/history`, { metadata: { step: 150 } });
  const { page, see } = await visit(t, `${open}#/thread/${thread}/timeline?at=${old.checkpoint.checkpoint_id}`, { expected: /422/ });
  const inView = (step) => page.waitForFunction((number) => {
    const row = document.querySelector(".step[aria-current]");
    return row?.querySelector(".number").textContent === number && row.getBoundingClientRect().bottom < innerHeight;
  }, step);
  await inView("3");
  await page.goto(`${open}#/thread/${thread}/timeline?at=${recent.checkpoint.checkpoint_id}`);
  await inView("150");
  await page.getByLabel("Go to step").fill("999");
  await page.keyboard.press("Enter");
  await see("This thread has no step 999.");
  await inView("150");
});

test("a run that failed before the page came says why", async (t) => {
  const { thread_id: thread } = await post("threads", { metadata: { graph_id: "report" } });
  await post(`threads/${thread}/runs/wait`, { assistant_id: "report", input: { sources: "many" } });
  const { see } = await visit(t, `${open}#/thread/${thread}`);
  await see(/refused.*sources/);
});

test("markup in a message, a label and a thread's id stays text", async (t) => {
  const markup = "<script>window.ran = 1</script><img src=x onerror=window.ran=1>";
  const { page, say, see, follow, status } = await visit(t, `${open}#/threads?prefix=<`);
  const inert = async () => assert.deepEqual(await page.evaluate(() => [window.ran, document.querySelectorAll("main script, main img").length]), [undefined, 0]);
  await see(markup);
  await inert();
  await follow("<b>odd/id?#%");
  await say(markup);
  await see("It gets softer every time.");
  await status("idle");
  await see(markup, ".messages .markdown");
  await inert();
  await follow("Timeline");
  await page.locator(".step", { hasText: "start" }).click();
  await see(markup, ".change");
  await inert();
});

test("threads are filtered, the Store is searched, and a cron is paused", async (t) => {
  await post("runs/crons", { assistant_id: "report", schedule: "0 7 1 1 *", input: { topic: "Wool" } });
  await post("runs/crons", { assistant_id: "report", schedule: "0 7 1 2 *", end_time: new Date(Date.now() + 60_000), input: { topic: "Ended" } });
  const { page, see, press, follow, texts } = await visit(t, `${open}#/threads`, { expected: /422/ });
  await press("Show more");
  await page.locator("tbody tr").nth(99).waitFor();
  await page.getByLabel("Status").selectOption("interrupted");
  await page.getByLabel("Metadata").fill("plan=pro, channel=app");
  await page.waitForFunction(() => document.querySelectorAll("tbody tr").length === 1);
  await page.reload();
  await see("ticket-waiting");
  assert.deepEqual(await texts("tbody code"), ["ticket-waiting"]);
  await page.getByLabel("Metadata").fill("plan=pro");
  await page.waitForURL(/metadata=plan%3Dpro(&|$)/);
  await page.locator("a.chip", { hasText: "channel" }).first().click();
  await page.waitForURL(/metadata=plan%3Dpro%2C\+channel%3Dapp.*status=interrupted/);

  await follow("Store");
  await follow("customers");
  await see("3187", ".folders");
  await page.keyboard.press("/");
  await page.keyboard.type("LANOLIN\n");
  await page.getByText("Prefers email").waitFor({ state: "detached" });
  await see("Allergic to lanolin");
  await page.getByLabel("Search by").selectOption("filter");
  await press("Search");
  await see("A filter is a JSON object");
  await page.getByLabel("Search by").selectOption("meaning");
  await page.getByRole("searchbox").fill("who has guests");
  await press("Search");
  await page.locator("article:first-child", { hasText: "score" }).getByText("Buys for a hotel").waitFor();

  await follow("Crons");
  await see("ended", ".badge");
  await press("Pause"); // the only one
  await page.getByRole("button", { name: "Resume" }).waitFor();
  assert.deepEqual((await post("runs/crons/search", {})).map((cron) => cron.enabled).sort(), [false, true]);
});

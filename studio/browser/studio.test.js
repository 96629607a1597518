import assert from "node:assert/strict";
import { after, test } from "node:test";
import { keyed, launch, open, post, readOnly } from "./support.js";

const browser = await launch();
after(() => browser.close());

/** Opens a page that fails the test on any console error, or request to another host. */
async function visit(t, url, options = {}) {
  const context = await browser.newContext({ viewport: { width: 1280, height: 800 }, reducedMotion: "reduce", ...options });
  const page = await context.newPage();
  const errors = [];
  page.setDefaultTimeout(60_000);
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  page.on("request", (request) => new URL(request.url()).host !== new URL(url).host && errors.push(request.url()));
  t.after(async () => {
    await context.close();
    assert.deepEqual(errors, []);
  });
  await page.goto(url);
  return {
    page,
    errors,
    press: (name, within = page) => within.getByRole("button", { name, exact: true }).click(),
    follow: (name) => page.getByRole("link", { name }).first().click(),
    see: (text, selector = "main") => page.locator(selector).getByText(text).first().waitFor(),
    status: (status) => page.locator(`.masthead [data-status=${status}]`).waitFor(),
    texts: (selector) => page.locator(selector).allTextContents(),
    say: async (text) => {
      await page.getByLabel("Message").fill(text);
      await page.keyboard.press("Enter");
    },
  };
}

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
  await status("idle");
  await see("It gets softer every time.");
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

test("a run that failed before the page came says why", async (t) => {
  const { thread_id: thread } = await post("threads", { metadata: { graph_id: "report" } });
  await post(`threads/${thread}/runs/wait`, { assistant_id: "report", input: { sources: "many" } });
  const { see } = await visit(t, `${open}#/thread/${thread}`);
  await see("sources", "[role=alert]");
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
  await see(markup, ".messages");
  await inert();
  await follow("Timeline");
  await page.locator(".step", { hasText: "start" }).click();
  await see(markup, ".change");
  await inert();
});

test("threads are filtered, the Store is searched, and a cron is paused", async (t) => {
  await post("runs/crons", { assistant_id: "report", schedule: "0 7 1 1 *", input: { topic: "Wool" } });
  const { page, see, press, follow, texts } = await visit(t, `${open}#/threads`);
  await press("Show more");
  await page.locator("tbody tr").nth(99).waitFor();
  await page.getByLabel("Status").selectOption("interrupted");
  await page.getByLabel("Metadata").fill("plan=pro, channel=app");
  await page.waitForFunction(() => document.querySelectorAll("tbody tr").length === 1);
  await page.reload();
  await see("ticket-waiting");
  assert.deepEqual(await texts("tbody code"), ["ticket-waiting"]);

  await follow("Store");
  await follow("customers");
  await see("3187", ".folders");
  await page.keyboard.press("/");
  await page.keyboard.type("LANOLIN\n");
  await page.getByText("Prefers email").waitFor({ state: "detached" });
  await see("Allergic to lanolin");

  await follow("Crons");
  await press("Pause");
  await page.getByRole("button", { name: "Resume" }).waitFor();
  assert.deepEqual((await post("runs/crons/search", {})).map((cron) => cron.enabled), [false]);
});

test("read-only, the graph is inferred and nothing offers to write", async (t) => {
  const { page, errors, see, follow, texts } = await visit(t, `${readOnly}#/graph/support`, { colorScheme: "dark" });
  await page.getByRole("button", { name: "Subgraph billing" }).press("Enter");
  await page.locator("[data-path='billing/tools']").waitFor();
  await follow("Insights");
  await see("the carrier answered 503");
  for (const [hash, text] of [["inbox", "issue_refund"], ["thread/ticket-waiting", "I was charged twice"], ["thread/wool-prices/timeline", "Whole state"]]) {
    await page.goto(`${readOnly}#/${hash}`);
    await see(text);
    assert.deepEqual(await texts("main :is(textarea, .button:not(.square)):visible"), [], hash);
  }

  const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  const dark = await background();
  await page.getByRole("button", { name: "Theme" }).click();
  assert.notEqual(await background(), dark);

  await page.goto(`${readOnly}#/thread/nobody`);
  await see('thread "nobody": not found');
  assert.match(errors.pop(), /404/);
});

test("with keys, each owner has their own threads and Store", async (t) => {
  const as = (name) => ({ httpCredentials: { username: "", password: `key-of-${name}` } });
  assert.equal((await fetch(`${keyed}api/threads`)).status, 401);
  const body = JSON.stringify({ namespace: ["notes"], key: "first", value: { text: "for Ann alone" } });
  assert.ok((await fetch(new URL("../store/items", keyed), { method: "PUT", headers: { "X-Api-Key": "key-of-ann", "Content-Type": "application/json" }, body })).ok);

  const ann = await visit(t, `${keyed}#/graph/support`, as("ann"));
  await ann.say("I was charged twice.");
  await ann.status("interrupted");
  const thread = ann.page.url();
  await ann.follow("Store");
  await ann.see("for Ann alone");

  const bob = await visit(t, keyed, as("bob"));
  await bob.see("No threads yet");
  await bob.follow("Inbox");
  await bob.see("Nothing is waiting");
  await bob.follow("Store");
  await bob.see("Nothing is stored here");
  await bob.page.goto(thread);
  await bob.see("Not found");
  assert.match(bob.errors.pop(), /404/);
});

// What Studio does to a thread is what was asked, and what it says of one is true.

import assert from "node:assert/strict";
import { test } from "node:test";
import { open, post, ran, saying, valuesOf } from "./support.js";
import { visit } from "./visit.js";

const acme = { context: { tenant: "acme" } };
const done = async (thread) => (await valuesOf(thread)).done.sort();

test("a fork keeps a join, the context and line ends, refuses a misspelt field, and is made once across lost replies", async (t) => {
  const thread = await ran("joins", { ...acme, input: { note: "one\r\ntwo\nthree\r\n" } });
  const { page, see, press, status } = await visit(t, `${open}#/thread/${thread}/timeline`, { expected: /ERR_FAILED/ });
  await see("then merge failed", ".step");
  await press("Edit and fork");
  const dialog = page.getByRole("dialog");
  await dialog.getByLabel("Other fields").fill('{"Fixd":true}');
  await press("Fork and run");
  await see("there is no field “Fixd”");
  await dialog.getByLabel("Other fields").fill('{"fixed":true}');
  await dialog.getByLabel("note", { exact: true }).fill("uno\ntwo\nthree\nfour\n");
  for (const path of ["state", "runs"]) {
    await page.route(`**/threads/*/${path}`, (route) => route.fetch().then(() => route.abort()), { times: 1 });
    await Promise.all([page.waitForEvent("requestfailed"), press("Fork and run")]);
    await see("The server cannot be reached");
  }
  await press("Fork and run");
  await see("merge acme", ".tree");
  await status("idle");
  assert.deepEqual(await done(thread), ["a acme", "b acme", "merge acme"]);
  assert.equal((await valuesOf(thread)).note, "uno\r\ntwo\nthree\r\nfour\r\n");
  const history = await post(`threads/${thread}/history`, {});
  assert.deepEqual(history.map((s) => s.metadata.source), ["loop", "update", "loop", "loop", "input"]);
});

test("a fork after one of three workers failed has each one's writes once", async (t) => {
  const thread = await ran("workers");
  const { page, press, see, status } = await visit(t, `${open}#/thread/${thread}/timeline`);
  await press("Edit and fork");
  await page.getByLabel("Other fields").fill('{"fixed":true}');
  await page.getByLabel("done", { exact: true }).fill('["1", "3", "mine"]');
  await press("Fork and run");
  await see("mine", "[role=log]");
  await status("idle");
  assert.deepEqual(await done(thread), ["1", "2", "3", "mine"]);
});

test("an answer in words is accepted though a later node fails, which is retried, fixed, and kept in the trace", async (t) => {
  const thread = await ran("desk", { ...acme, metadata: { order: "100507" }, input: { note: "# Draft\nPay **now**." } });
  const { page, see, press, follow, status, texts } = await visit(t, `${open}#/inbox?metadata=order=100507`);
  await see("1 thread waits");
  await see("now", ".document strong");
  await see("in 2h", ".due");
  await press("Send answer");
  await see("Answer: this is required");
  await page.getByLabel("Answer").fill("by cheque");
  await press("Send answer");
  await see(/Your answer was accepted. The run failed afterwards: .*pay is broken/);

  await follow("Open thread");
  await Promise.all([page.waitForResponse(/stream$/), press("Retry")]);
  await press("Fix the state");
  await page.getByLabel("Other fields").fill('{"fixed":true}');
  await press("Save and retry");
  await status("idle");
  assert.deepEqual(await done(thread), ['"by cheque" acme', "pay acme"]);

  await follow("Trace");
  await page.getByLabel("Run", { exact: true }).selectOption({ index: 1 });
  await page.locator(".span[data-status=answered]").click();
  await see('asked “pay” and was told by cheque', ".detail");
  assert.deepEqual(await texts(".span[data-kind=node][data-status=failed] .clip"), ["pay", "pay"]);
});

test("edits of one approval outlast the other, a message warns first, and the reply is Markdown", async (t) => {
  const dot = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==";
  const { thread_id: thread } = await post("threads", {});
  const blob = await (await fetch(new URL(`../threads/${thread}/blobs`, open), { method: "POST", body: Buffer.from(dot, "base64") })).json();
  const images = [{ type: "image_url", image_url: { url: `data:image/png;base64,${dot}` } }, { type: "image", mime_type: "image/png", blob }, { type: "image", url: "https://example.com/a.png" }];
  await post(`threads/${thread}/runs/wait`, { assistant_id: "twins", ...saying([{ type: "text", text: "Refund both." }, ...images]) });
  const { page, say, see, press, texts } = await visit(t, `${open}#/thread/${thread}`);
  await page.waitForFunction(() => String([...document.querySelectorAll("main img")].map((img) => img.naturalWidth)) === "1,1");
  const questions = page.locator(".question");
  await questions.nth(1).getByLabel("amount").fill("20");

  await say("And thank you.");
  await see("A question is waiting", "dialog");
  await press("Send after the answer");
  await see("This will join the run");
  await press("Approve", questions.first());
  await questions.nth(1).waitFor({ state: "detached" });
  await press("Approve");
  await see("Both", ".markdown strong");
  await see("And thank you.", ".messages");
  assert.deepEqual(await texts(".markdown td"), ["A", "1", "B", "20"]);
  assert.deepEqual(await texts(".markdown pre"), ["refunds list\n"]);
  assert.deepEqual(await texts(".markdown a"), ["Image: chart"]);
});

test("resting pages notice an answer from elsewhere, and a late one harms nothing", async (t) => {
  const { page, see } = await visit(t, `${open}#/inbox?metadata=case=late`);
  await see("No question matches");
  const before = Number(await page.locator(".pill:not(:empty)").textContent());
  const thread = await ran("desk", { metadata: { case: "late" }, input: { fixed: true } });
  const other = await visit(t, `${open}#/thread/${thread}`);
  await see("Pay this?");
  await see(String(before + 1), ".pill");

  const { interrupts } = await post(`threads/${thread}/state/checkpoint`, {});
  const answer = { assistant_id: "desk", command: { resume: { [interrupts[0].id]: true } } };
  await post(`threads/${thread}/runs/wait`, answer);
  await post(`threads/${thread}/runs/wait`, answer);
  await see("it was answered or withdrawn elsewhere");
  await other.status("idle");
  await other.page.reload();
  await other.see("pay", ".tree");
  assert.deepEqual(await other.texts("main .notice"), []);
});

test("a stream that is read again shows its text once", async (t) => {
  const { thread_id: thread } = await post("threads", {});
  await post(`threads/${thread}/runs`, { assistant_id: "support", stream_mode: ["messages-tuple", "tasks"], ...saying("Please take your time.") });
  const { page, see, press, status, texts } = await visit(t, `${open}#/threads?prefix=${thread.slice(0, 8)}…${thread.slice(-4)}`, { expected: /429/ });
  const chunk = JSON.stringify([{ id: "cut", type: "ai", content: "Cut short" }, {}]);
  await page.route("**/stream", (route) => route.fulfill({ status: 429 }), { times: 1 });
  await page.route("**/stream", (route) => route.fulfill({ body: `id: 1\nevent: messages\ndata: ${chunk}\n\n` }), { times: 1 });
  await page.locator(".cover").click();
  await see("Cut short", ".streaming");
  await see("Wash it cold on a wool", ".streaming");
  assert.deepEqual(await texts(".streaming .said"), ["Wash it cold on a wool "]);
  await press("Stop");
  await status("interrupted");
});

test("a thread that waits is steered and signalled, and leads to its child and back", async (t) => {
  const { page, say, see, press, follow, status } = await visit(t, `${open}#/graph/shop`);
  await say("One throw.");
  await see("waits for the signal");
  await status("sleeping");
  await say("Gift-wrap it.");
  await see("This will join the run");
  await page.locator(".kin").click();
  await follow("Child of");
  await page.getByLabel("Value of paid").fill("many");
  await press("Send signal");
  await see("was set aside");
  await page.getByLabel("Value of paid").fill("45");
  await press("Send signal");
  await see("Thanks for 45. I have noted: Gift-wrap it.");
  await status("idle");
});

test("a replay shows the node that now writes something else", async (t) => {
  const { page, see, press } = await visit(t, `${open}#/thread/${await ran("drifts")}/replay`);
  await press("Replay");
  await see("drift differs in its writes");
  await see("version 1", "del");
  await see("version 2", "ins");
  await page.getByLabel("Keys to ignore").fill("note");
  await press("Replay");
  await see("The same in 2 tasks");
});

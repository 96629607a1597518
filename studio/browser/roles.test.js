import assert from "node:assert/strict";
import { test } from "node:test";
import { keyed, post, ran } from "./support.js";
import { visit } from "./visit.js";

async function signIn(t, url, name, options) {
  const tab = await visit(t, url, { expected: /40[14]/, ...options });
  await tab.page.getByLabel("API key or token").fill(`key-of-${name}`);
  await tab.press("Sign in");
  await tab.see(name, ".account");
  return tab;
}

test("a reviewer signs in at the root and answers on a phone, and history names them", async (t) => {
  const thread = await ran("desk", { input: { fixed: true } }, "ann");
  const ann = await signIn(t, `${keyed}#/thread/${thread}`, "ann");
  await ann.see("This is not yours to answer");
  assert.deepEqual(await ann.texts(".question .button"), []);

  const { page, see, press, follow, texts } = await signIn(t, new URL("/", keyed).href, "rae", { viewport: { width: 375, height: 700 }, hasTouch: true });
  await see("Pay this?");
  assert.deepEqual(await texts(".sidebar > a.item .clip"), ["Threads", "Inbox", "Runs"]);
  assert.deepEqual(await page.evaluate(() => [...document.querySelectorAll("html, .sidebar, main .scroll")].filter((e) => e.scrollWidth > e.clientWidth).length), 0);
  await page.getByRole("button", { name: "Approve" }).tap();
  await see("Answered. The run has finished.");
  await follow("Open thread");
  await page.getByRole("link", { name: "Timeline" }).waitFor(); // until then the Inbox's card shows the same state
  await see("pay", ".tree");
  assert.deepEqual(await texts("main :is(textarea, .button:not(.square))"), []);
  await press("Sign out");
  await page.getByLabel("API key or token").fill("key-of-nobody");
  await press("Sign in");
  await see("The server does not accept that", "body");

  await ann.follow("Timeline");
  await ann.page.locator(".step", { hasText: "start" }).click();
  await ann.see("and rae answered", ".detail");
  await post(`threads/${thread}/runs`, { assistant_id: "desk", input: {}, after_seconds: 3600 }, "ann");
  await ann.follow(/^Run$/);
  await ann.see("Another run waits for its turn.");
  await ann.status("idle");
  await ann.follow("Runs");
  await ann.see("ann", "section:has(h3:text('Who waits'))");
});

test("a guest chats but approves no tool call, and another owner sees none of it", async (t) => {
  const body = JSON.stringify({ namespace: ["notes"], key: "first", value: { text: "for Acme alone" } });
  assert.ok((await fetch(new URL("../store/items", keyed), { method: "PUT", headers: { "X-Api-Key": "key-of-ann", "Content-Type": "application/json" }, body })).ok);
  const gus = await signIn(t, `${keyed}#/graph/support`, "gus");
  await gus.say("I was charged twice.");
  await gus.see("This is not yours to answer");
  assert.deepEqual(await gus.texts(".sidebar > a.item .clip"), ["Threads", "Inbox"]);

  const bob = await visit(t, keyed, { expected: /40[14]/, httpCredentials: { username: "", password: "key-of-bob" } });
  await bob.press("Use a name and password instead");
  await bob.see("No threads yet");
  await bob.follow("Inbox");
  await bob.see("Nothing is waiting");
  await bob.follow("Store");
  await bob.see("Nothing is stored here");
  await bob.page.goto(gus.page.url());
  await bob.see("Not found");

  const ann = await visit(t, `${keyed.replace("//", "//:key-of-ann@")}#/store`);
  await ann.see("for Acme alone");
});

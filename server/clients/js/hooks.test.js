import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";
import { startSite } from "./browser.js";
import { client, eventually } from "./server.js";

let site;
before(async () => (site = await startSite()));
after(() => site?.close());

const turns = (...texts) => texts.flatMap((text) => [`human: ${text}`, `ai: You said: ${text}`]);
const statuses = async (thread) => (await client.runs.list(thread)).map((run) => run.status);
const endless = { label: "a", ticks: 100_000 };

const hooks = {
  runs: "useStream of @langchain/langgraph-sdk/react",
  sse: "useStream of @langchain/react",
};

for (const [hook, title] of Object.entries(hooks)) {
  describe(title, { concurrency: 4 }, () => {
    test("chats, and goes on after a reload", async (t) => {
      const chat = await site.open(t, hook, "echo");
      await chat.send("hi <b>é");
      await chat.shows({ lines: turns("hi <b>é") });
      await chat.reload();
      await chat.shows({ lines: turns("hi <b>é") });
      await chat.send("again");
      await chat.shows({ lines: turns("hi <b>é", "again") });
    });

    test("shows a tool's call and result", async (t) => {
      const chat = await site.open(t, hook, "calc");
      await chat.send("sum");
      await chat.shows({ lines: ["human: sum", "ai: ", "tool: 5", "ai: Result: 5"] });
    });

    test("approves, also after a reload", async (t) => {
      const chat = await site.open(t, hook, "approve");
      const round = ["prepare", "review", "finish"];
      await chat.send({ item: "x" });
      await chat.shows({ question: { question: "Approve?", item: "x" }, values: { item: "x", log: ["prepare"] } });
      await chat.press("Approve");
      await chat.shows({ values: { item: "x", answer: "yes", log: round } });

      const waiting = { question: { question: "Approve?", item: "y" }, values: { item: "y", answer: "yes", log: [...round, "prepare"] } };
      await chat.send({ item: "y" });
      await chat.shows(waiting);
      await chat.reload();
      await chat.shows(waiting);
      await chat.press("Approve");
      await chat.shows({ values: { item: "y", answer: "yes", log: [...round, ...round] } });
    });

    test("stops a run, and starts another", async (t) => {
      const chat = await site.open(t, hook, "slow");
      await chat.send(endless);
      await chat.shows({ busy: true, values: { ...endless, log: ["a:begin"] } });
      await chat.press("Stop");
      await eventually(async () => assert.deepEqual(await statuses(await chat.thread()), ["interrupted"]));
      await chat.reload();
      await chat.shows({ values: { ...endless, log: ["a:begin"] } });
      await chat.send({ label: "b", ticks: 1 });
      await chat.shows({ values: { label: "b", ticks: 1, log: ["a:begin", "b:begin", "b:done"] } });
    });

    test("rejoins a run after a reload", async (t) => {
      const chat = await site.open(t, hook, "slow");
      const running = { busy: true, values: { ...endless, log: ["a:begin"] } };
      await chat.send(endless);
      await chat.shows(running);
      await chat.reload();
      await chat.shows(running);
      const thread = await chat.thread();
      const [run] = await client.runs.list(thread);
      assert.equal(run.status, "running");
      await client.runs.cancel(thread, run.run_id);
      await chat.shows({ ...running, busy: false });
    });

    test("edits a message into a new branch", async (t) => {
      const chat = await site.open(t, hook, "echo");
      await chat.send("one");
      await chat.shows({ lines: turns("one") });
      await chat.send("two");
      await chat.shows({ lines: turns("one", "two") });
      await chat.edit("human: two", "deux");
      await chat.shows({ lines: turns("one", "deux") });
      await chat.reload();
      await chat.shows({ lines: turns("one", "deux") });

      const history = await client.threads.getHistory(await chat.thread(), { limit: 100 });
      const ends = history.filter((state) => state.next.length === 0).map((state) => state.values.messages.at(-1).content);
      assert.deepEqual(ends, ["You said: deux", "You said: two", "You said: one"]);
      if (hook === "runs") { // the other hook has no way to switch
        await chat.press("Other branch");
        await chat.shows({ lines: turns("one", "two") });
        await chat.send("three");
        // The hook then shows the newest fork again, whichever branch went on.
        await eventually(async () => {
          const { values } = await client.threads.getState(await chat.thread());
          assert.deepEqual(values.messages.map((m) => `${m.type}: ${m.content}`), turns("one", "two", "three"));
        });
      }
    });

    test("edits the first message", async (t) => {
      const chat = await site.open(t, hook, "echo");
      await chat.send("one");
      await chat.shows({ lines: turns("one") });
      await chat.edit("human: one", "un");
      await chat.shows({ lines: turns("un") });
    });
  });
}

test("useStream of @langchain/react approves after a reload, before the events are replayed", async (t) => {
  const chat = await site.open(t, "sse", "approve");
  const waiting = { question: { question: "Approve?", item: "x" }, values: { item: "x", log: ["prepare"] } };
  await chat.send({ item: "x" });
  await chat.shows(waiting);
  const release = await chat.holdEvents();
  await chat.reload();
  await chat.shows(waiting);
  await chat.press("Approve");
  await eventually(async () => assert.deepEqual(await statuses(await chat.thread()), ["success", "success"]));
  release();
  await chat.shows({ values: { item: "x", answer: "yes", log: ["prepare", "review", "finish"] } });
});

test("useStream of @langchain/react chats over a WebSocket", async (t) => {
  const chat = await site.open(t, "websocket", "echo");
  await chat.send("one");
  await chat.shows({ lines: turns("one") });
  await chat.send("two");
  await chat.shows({ lines: turns("one", "two") });
});

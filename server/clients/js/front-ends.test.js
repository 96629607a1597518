// Drives other people's front ends as their own source drives them, against the fixture graph "agent".
import { dom } from "./dom.js";
import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { after, describe, mock, test } from "node:test";
import { LangGraphAgent } from "@ag-ui/langgraph";
import { LangSmithDeploymentTransport } from "@ai-sdk/langchain";
import { appendLangChainChunk, convertLangChainMessages, unstable_createLangGraphStream, useLangGraphMessages } from "@assistant-ui/react-langgraph";
import { useStream } from "@langchain/langgraph-sdk/react";
import { cleanup, renderHook } from "@testing-library/react";
import { readUIMessageStream } from "ai";
import { client, eventually, server } from "./server.js";

// The libraries warn of each event that they do not use.
mock.method(console, "warn", () => {});

after(() => {
  cleanup();
  dom.window.close();
});

const graph = "agent";
const onePixel = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==";
const approval = { decisions: [{ type: "approve" }] };

const greeted = ["human: hi", "ai: You said: hi"];
const read = ["human: read", "ai: [read_file]", "tool: hello notes", "ai: Tool said: hello notes"];
const asked = ["human: write", "ai: [write_file]"];
const wrote = [...asked, "tool: wrote out.md", "ai: Tool said: wrote out.md"];

const human = (content) => ({ id: randomUUID(), type: "human", content: typeof content === "string" ? [{ type: "text", text: content }] : content });

/** Gives each message, in LangChain's form or AG-UI's, as its speaker, its text and the tools that it calls. */
function lines(messages) {
  return messages.map((message) => {
    const speaker = message.type ?? { user: "human", assistant: "ai", tool: "tool" }[message.role];
    const content = message.content ?? "";
    const text = typeof content === "string" ? content : content.map((part) => part.text ?? `<${part.type}>`).join("");
    const calls = (message.tool_calls ?? message.toolCalls ?? []).map((call) => `[${call.name ?? call.function.name}]`);
    return `${speaker}: ${text}${calls.join("")}`;
  });
}

/** Renders a hook, which then updates by itself as in a browser, and returns a function that gives its value. */
function mount(hook) {
  const { result } = renderHook(hook);
  globalThis.IS_REACT_ACT_ENVIRONMENT = false;
  return () => result.current;
}

describe("Agent Chat UI", () => {
  const options = { streamMode: ["values"], streamSubgraphs: true, streamResumable: true };

  function open() {
    const stream = mount(() => useStream({ apiUrl: server, apiKey: null, assistantId: graph, fetchStateHistory: true, onCustomEvent() {} }));
    const about = (message) => stream().getMessagesMetadata(message);
    async function submit(values, more, want) {
      lines(stream().messages); // the hook asks for tokens only once its messages have been read
      await stream().submit(values, more);
      await eventually(() => {
        assert.equal(stream().isLoading, false);
        assert.ifError(stream().error);
        assert.deepEqual(lines(stream().messages), want);
        assert.ok(about(stream().messages.at(-1)).firstSeenState, "the history has not been fetched");
      });
    }
    return {
      stream,
      submit,
      say: (content, want) => submit({ messages: [human(content)] }, options, want),
      redo: (index, values, want) => submit(values, { checkpoint: about(stream().messages.at(index)).firstSeenState.parent_checkpoint, ...options }, want),
      hasBranches: (want) => eventually(() => assert.deepEqual(stream().messages.map((message) => about(message).branchOptions?.length ?? 0), want)),
    };
  }
  const edit = { messages: [{ type: "human", content: "edited" }] };
  const edited = ["human: edited", "ai: You said: edited"];

  test("chats and calls a tool", async () => {
    const chat = open();
    await chat.say("hi", greeted);
    await chat.say("read", [...greeted, ...read]);
  });

  test("regenerates a reply", async () => {
    const chat = open();
    await chat.say("hi", greeted);
    await chat.redo(-1, undefined, greeted);
    await chat.hasBranches([0, 2]);
  });

  test("edits a message", async () => {
    const chat = open();
    await chat.say("hi", greeted);
    await chat.say("two", [...greeted, "human: two", "ai: You said: two"]);
    await chat.redo(-2, edit, [...greeted, ...edited]);
    await chat.hasBranches([0, 0, 2, 0]);
  });

  test("edits the first message", async () => {
    const chat = open();
    await chat.say("hi", greeted);
    await chat.redo(0, edit, edited);
  });

  test("sends an image", async () => {
    const image = { type: "image", mimeType: "image/png", data: onePixel, metadata: { name: "a.png" } };
    await open().say([{ type: "text", text: "see" }, image], ["human: see<image>", "ai: You said: see<image>"]);
  });

  test("lists its graph's threads", async () => {
    const chat = open();
    await chat.say("hi", greeted);
    const listed = await client.threads.search({ metadata: { graph_id: graph }, limit: 100 });
    assert.ok(listed.some((thread) => thread.values.messages?.[0].id === chat.stream().messages[0].id));
  });

  test("sees an approval in LangChain's form", async () => {
    const chat = open();
    await chat.say("write", asked);
    const requests = chat.stream().interrupt.value.action_requests;
    assert.deepEqual(requests.map(({ name, args }) => [name, args]), [["write_file", { path: "out.md", content: "hi" }]]);
  });

  test("approves a call", async () => {
    const chat = open();
    await chat.say("write", asked);
    await chat.submit({}, { command: { resume: approval } }, wrote);
  });
});

describe("the agent inbox, and LangChain's approval middleware", () => {
  async function pausedAt(text) {
    const { thread_id } = await client.threads.create();
    await client.runs.wait(thread_id, graph, { input: { messages: [human(text)] } });
    return thread_id;
  }

  async function linesWhenIdle(id) {
    const thread = await client.threads.get(id);
    assert.equal(thread.status, "idle");
    return lines(thread.values.messages);
  }

  test("lists what waits", async () => {
    const id = await pausedAt("write");
    const waiting = await client.threads.search({ status: "interrupted", metadata: { graph_id: graph }, limit: 100 });
    const [[question]] = Object.values(waiting.find((thread) => thread.thread_id === id).interrupts);
    assert.equal(question.value.review_configs[0].action_name, "write_file");
  });

  test("ignores a thread", async () => {
    const id = await pausedAt("write");
    await client.threads.updateState(id, { values: null, asNode: "__end__" });
    assert.deepEqual(await linesWhenIdle(id), asked);
  });

  test("gives two decisions at once", async () => {
    const id = await pausedAt("both");
    await client.runs.wait(id, graph, { command: { resume: { decisions: [{ type: "approve" }, { type: "reject", message: "no" }] } } });
    const [, , first, second] = await linesWhenIdle(id);
    assert.equal(first, "tool: wrote a.md");
    assert.match(second, /^tool: The user rejected.*no$/);
  });

  test("approves in a stream of events", async () => {
    const id = await pausedAt("write");
    for await (const { event, data } of client.runs.stream(id, graph, { command: { resume: approval }, streamMode: "events" })) {
      assert.notEqual(event, "error", JSON.stringify(data));
    }
    assert.deepEqual(await linesWhenIdle(id), wrote);
  });
});

describe("AG-UI, on which CopilotKit runs", () => {
  const withoutEvents = { streamMode: ["values", "updates", "messages-tuple"] };
  const replied = ["TEXT_MESSAGE_START", "TEXT_MESSAGE_CONTENT", "TEXT_MESSAGE_END", "RUN_FINISHED"];
  const called = ["TOOL_CALL_START", "TOOL_CALL_ARGS", "TOOL_CALL_END"];

  function open() {
    const agent = new LangGraphAgent({ deploymentUrl: server, graphId: graph });
    agent.threadId = randomUUID();
    /** Returns the kinds of event that a user would notice, without repeats. */
    async function run(parameters) {
      const kinds = [];
      await agent.runAgent(parameters, { onEvent: ({ event }) => void kinds.push(event.type === "RUN_ERROR" ? `${event.type}: ${event.message}` : event.type) });
      assert.deepEqual(kinds.filter((kind) => kind.startsWith("RUN_ERROR")), []);
      return kinds.filter((kind) => /^(TEXT|TOOL|RUN_FINISHED|CUSTOM)/.test(kind)).filter((kind, i, shown) => kind !== shown[i - 1]);
    }
    function send(message, parameters) {
      agent.addMessage({ id: randomUUID(), ...message });
      return run(parameters);
    }
    return { agent, run, send, say: (content, parameters) => send({ role: "user", content }, parameters) };
  }

  test("chats", async () => {
    const { agent, say } = open();
    assert.deepEqual(await say("hi"), replied);
    assert.deepEqual(lines(agent.messages), greeted);
  });

  test("calls a tool", async () => {
    const { agent, say } = open();
    assert.deepEqual(await say("read"), [...called, "TOOL_CALL_RESULT", ...replied]);
    assert.deepEqual(lines(agent.messages), read);
  });

  test("calls a tool without the events mode", async () => {
    const { agent, say } = open();
    await say("read", { forwardedProps: withoutEvents });
    assert.deepEqual(lines(agent.messages), read);
  });

  test("approves a call", async () => {
    const { agent, run, say } = open();
    await say("write", { forwardedProps: withoutEvents });
    await run({ forwardedProps: { ...withoutEvents, command: { resume: approval } } });
    assert.deepEqual(lines(agent.messages), wrote);
  });

  test("has its own tool offered and called, and gives the result", async () => {
    const tools = [{ name: "pick_colour", description: "Asks for a colour.", parameters: { type: "object", properties: {} } }];
    const { agent, say, send } = open();
    await say("tools?", { tools });
    assert.equal(agent.messages.at(-1).content, "read_file write_file pick_colour");

    assert.deepEqual(await say("use pick_colour", { tools }), [...called, "RUN_FINISHED"]);
    const [call] = agent.messages.at(-1).toolCalls;
    assert.deepEqual(await send({ role: "tool", toolCallId: call.id, content: "teal" }, { tools }), replied);
    assert.deepEqual(lines(agent.messages).slice(2), ["human: use pick_colour", "ai: [pick_colour]", "tool: teal", "ai: Tool said: teal"]);
  });
});

describe("the AI SDK's transport for useChat", () => {
  async function partsOfReplyTo(text) {
    const transport = new LangSmithDeploymentTransport({ url: server, graphId: graph });
    const messages = [{ id: "u", role: "user", parts: [{ type: "text", text }] }];
    const stream = await transport.sendMessages({ trigger: "submit-message", chatId: "c", messages });
    let reply;
    for await (const soFar of readUIMessageStream({ stream, terminateOnError: true })) {
      reply = soFar;
    }
    return reply.parts.filter((part) => part.type !== "step-start").map((part) => [part.state, part.text ?? part.output]);
  }

  test("chats", async () => {
    assert.deepEqual(await partsOfReplyTo("hi"), [["done", "You said: hi"]]);
  });

  test("calls a tool", async () => {
    assert.deepEqual(await partsOfReplyTo("read"), [["output-available", "hello notes"], ["done", "Tool said: hello notes"]]);
  });
});

describe("assistant-ui", () => {
  async function open(streamMode) {
    const { thread_id } = await client.threads.create();
    const stream = unstable_createLangGraphStream({ client, assistantId: graph, streamMode });
    const initialize = async () => ({ externalId: thread_id });
    const hook = mount(() => useLangGraphMessages({ appendMessage: appendLangChainChunk, stream: (messages, config) => stream(messages, { ...config, initialize }) }));
    const shows = (want) => eventually(() => assert.deepEqual(lines(hook().messages), want));
    async function send(messages, config, want) {
      await hook().sendMessage(messages, config);
      await shows(want);
      hook().messages.forEach((message) => assert.ok(convertLangChainMessages(message, {})));
    }
    return { thread_id, hook, shows, send, say: (text, want) => send([human(text)], {}, want) };
  }

  test("chats", async () => {
    const chat = await open();
    await chat.say("hi", greeted);
  });

  test("calls a tool", async () => {
    const chat = await open();
    await chat.say("read", read);
  });

  test("calls a tool with messages as tuples", async () => {
    const chat = await open(["messages-tuple", "updates"]);
    await chat.say("read", read);
  });

  test("regenerates a reply", async () => {
    const chat = await open();
    await chat.say("hi", greeted);
    const history = await client.threads.getHistory(chat.thread_id);
    const before = history.find((state) => state.values.messages?.length === 1);
    chat.hook().setMessages(before.values.messages);
    await chat.shows(["human: hi"]);
    await chat.send([], { checkpointId: before.checkpoint.checkpoint_id }, greeted);
  });
});

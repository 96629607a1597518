// One small chat page over either hook. Its query names the hook, the server,
// the graph and, once there is one, the thread, so that a reload finds it again.
import { useStream as useRunStream } from "@langchain/langgraph-sdk/react";
import { useStream as useThreadStream } from "@langchain/react";
import { createElement as h, useState } from "react";
import { createRoot } from "react-dom/client";

/**
 * @typedef {Record<string, any>} State
 * @typedef {{id?: string, type: string, content: unknown}} Message
 * @typedef {import("react").ReactNode} Node
 */

const query = new URLSearchParams(location.search);

function useConnection() {
  const [threadId, setThreadId] = useState(query.get("thread"));
  /** @param {string} id */
  function onThreadId(id) {
    query.set("thread", id);
    history.replaceState(null, "", `?${query}`);
    setThreadId(id);
  }
  return { apiUrl: query.get("server") ?? "", assistantId: query.get("graph") ?? "", threadId, onThreadId };
}

/** Returns what the box holds: a JSON object as it is, and other text as a message. @returns {State} */
function typed() {
  const text = document.querySelector("input")?.value ?? "";
  return text.startsWith("{") ? JSON.parse(text) : { messages: [{ type: "human", content: text }] };
}

/** @param {string} label @param {() => unknown} act */
const button = (label, act) => h("button", { onClick: act }, label);

/** @param {Message} message @param {Node[]} controls */
function line({ id, type, content }, ...controls) {
  const text = Array.isArray(content) ? content.map((block) => block.text ?? "").join("") : content;
  return h("li", { key: id }, h("p", null, `${type}: ${text}`), ...controls);
}

/**
 * @param {{values: State, isLoading: boolean, isThreadLoading: boolean, error: unknown, interrupt?: {value?: unknown}, stop: () => unknown}} stream
 * @param {Node[]} lines
 * @param {{send: () => unknown, approve: () => unknown}} actions
 */
function chat(stream, lines, { send, approve }) {
  const shown = {
    busy: stream.isLoading || stream.isThreadLoading,
    error: stream.error ? String(/** @type {Error} */ (stream.error).message ?? stream.error) : null,
    question: stream.interrupt?.value ?? null,
    values: { ...stream.values, messages: undefined },
  };
  return h("main", null, h("ol", null, lines), h("output", null, JSON.stringify(shown)), h("input"),
    button("Send", send), button("Approve", approve), button("Stop", () => stream.stop()));
}

/** The hook of run streams, set up to rejoin and to branch. */
function RunStreamChat() {
  const stream = useRunStream({ ...useConnection(), fetchStateHistory: { limit: 100 }, reconnectOnMount: true });
  const lines = stream.messages.map((message, index) => {
    const { firstSeenState, branch, branchOptions = [] } = stream.getMessagesMetadata(message, index) ?? {};
    const checkpoint = firstSeenState?.parent_checkpoint;
    const other = branchOptions.find((option) => option !== branch);
    return line(message,
      checkpoint && button("Edit", () => stream.submit(typed(), { checkpoint })),
      other !== undefined && button("Other branch", () => stream.setBranch(other)));
  });
  return chat(stream, lines, {
    send: () => stream.submit(typed()),
    approve: () => stream.submit(null, { command: { resume: "yes" } }),
  });
}

/** The hook of the thread protocol. */
function ThreadChat() {
  const transport = /** @type {"sse" | "websocket"} */ (query.get("hook"));
  const stream = useThreadStream({ ...useConnection(), transport });
  // useMessageMetadata gives every message the parent of the latest checkpoint, so the history is asked.
  /** @param {Message} message */
  async function edit({ id }) {
    const states = await stream.client.threads.getHistory(stream.threadId ?? "", { limit: 100 });
    const first = states.findLast(({ values }) => /** @type {{messages?: Message[]}} */ (values).messages?.some((m) => m.id === id));
    await stream.submit(typed(), { forkFrom: first?.parent_checkpoint?.checkpoint_id ?? undefined });
  }
  const lines = stream.messages.map((message) => line(message, button("Edit", () => edit(message))));
  return chat(stream, lines, {
    send: () => stream.submit(typed()),
    // Without the id, the hook looks for the question among the events, which after a reload may be late or expired.
    approve: () => stream.respond("yes", { interruptId: stream.interrupt?.id }),
  });
}

createRoot(document.body.appendChild(document.createElement("div"))).render(h(query.get("hook") === "runs" ? RunStreamChat : ThreadChat));

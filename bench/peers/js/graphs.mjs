// The graph that the benchmark's own server also serves: three nodes that each add to a list.
import { END, START, ReducedValue, StateGraph, StateSchema } from "@langchain/langgraph";
import { z } from "zod";

const log = new ReducedValue(
  z.array(z.string()).default(() => []),
  { reducer: (/** @type {string[]} */ old, /** @type {string[]} */ added) => [...old, ...added] },
);

/** @param {string} name */
const note = (name) => () => ({ log: [name] });

export const steps = new StateGraph(new StateSchema({ log }))
  .addNode("one", note("one"))
  .addNode("two", note("two"))
  .addNode("three", note("three"))
  .addEdge(START, "one")
  .addEdge("one", "two")
  .addEdge("two", "three")
  .addEdge("three", END)
  .compile();

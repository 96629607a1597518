"""Run the workloads on LangGraph, with its own savers and durability="sync".

It takes jobs as the benchmark's Go package `job` describes.
"""

import asyncio
import json
import operator
import statistics
import sys
import time
import uuid
from collections.abc import Callable, Iterator
from contextlib import AsyncExitStack, contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Annotated, Any, TypedDict

from langchain_core.messages import AIMessage, AnyMessage, HumanMessage
from langchain_core.runnables import RunnableConfig
from langgraph.channels.delta import DeltaChannel
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.checkpoint.postgres import PostgresSaver
from langgraph.checkpoint.postgres.aio import AsyncPostgresSaver
from langgraph.checkpoint.sqlite import SqliteSaver
from langgraph.checkpoint.sqlite.aio import AsyncSqliteSaver
from langgraph.graph import END, START, StateGraph, add_messages
from langgraph.graph.message import _messages_delta_reducer
from langgraph.types import Send

THREAD_STEPS = 20
# A Postgres saver takes one lock around all its queries, so one alone would hold the peer back.
POSTGRES_SAVERS = 16
SYNCHRONOUS_FULL = 2
COLD_LOADS = 5

Figures = dict[str, float]


@dataclass(frozen=True)
class Job:
    task: str
    store: str
    target: str
    size: int
    seconds: float
    script: str


def expect(ok: bool, what: str) -> None:
    if not ok:
        raise SystemExit(f"langgraph: wrong result: {what}")


@contextmanager
def open_saver(job: Job) -> Iterator[Any]:
    if job.store == "sqlite":
        with SqliteSaver.from_conn_string(job.target) as lite:
            lite.setup()
            synchronous = lite.conn.execute("PRAGMA synchronous").fetchone()[0]
            expect(synchronous == SYNCHRONOUS_FULL, "SQLite does not sync each commit")
            yield lite
    elif job.store == "postgres":
        with PostgresSaver.from_conn_string(job.target) as pg:
            pg.setup()
            yield pg
    else:
        yield InMemorySaver() if job.store == "memory" else None


def new_thread() -> RunnableConfig:
    return {"configurable": {"thread_id": uuid.uuid4().hex}, "recursion_limit": 10_000}


def measure(job: Job, run: Callable[[int], None]) -> Figures:
    """Warm up at a tenth of the size, and then give the mean time of a run."""
    for size in (max(job.size // 10, 1), job.size):
        began, runs = time.perf_counter(), 0
        while runs == 0 or time.perf_counter() - began < job.seconds:
            run(size)
            runs += 1
        mean = (time.perf_counter() - began) / runs
    return {"seconds": mean}


def invoke_new(graph: Any, values: dict[str, Any]) -> Any:
    return graph.invoke(values, new_thread(), durability="sync" if graph.checkpointer else None)


class Counter(TypedDict):
    count: int
    until: int


def step(state: Counter) -> dict[str, int]:
    return {"count": state["count"] + 1}


def route(state: Counter) -> str:
    return "step" if state["count"] < state["until"] else END


def looping(node: Any, router: Any) -> Any:
    builder: Any = StateGraph(Counter)
    builder.add_node("step", node).add_edge(START, "step")
    return builder.add_conditional_edges("step", router)


def loop(job: Job) -> Figures:
    with open_saver(job) as saver:
        graph = looping(step, route).compile(checkpointer=saver)

        def run(steps: int) -> None:
            expect(invoke_new(graph, {"count": 0, "until": steps})["count"] == steps, "the count")

        return measure(job, run)


class Gathered(TypedDict):
    width: int
    items: Annotated[list[int], operator.add]


def fan_out(job: Job) -> Figures:
    builder: Any = StateGraph(Gathered)
    builder.add_node("work", lambda n: {"items": [n]})
    builder.add_conditional_edges(START, lambda s: [Send("work", n) for n in range(s["width"])])
    with open_saver(job) as saver:
        graph = builder.compile(checkpointer=saver)

        def run(width: int) -> None:
            items = invoke_new(graph, {"width": width})["items"]
            expect(sorted(items) == list(range(width)), "the items")

        return measure(job, run)


def threads(job: Job) -> Figures:
    # Async functions stay on the event loop, where plain ones would each take a thread.
    async def async_step(state: Counter) -> dict[str, int]:
        return step(state)

    async def async_route(state: Counter) -> str:
        return route(state)

    async def run(count: int) -> None:
        values = {"count": 0, "until": THREAD_STEPS}
        calls = (
            graphs[n % len(graphs)].ainvoke(values, new_thread(), durability="sync")
            for n in range(count)
        )
        expect(all(r["count"] == THREAD_STEPS for r in await asyncio.gather(*calls)), "a count")

    with open_saver(job):
        pass  # makes the tables
    kind: Any = AsyncSqliteSaver if job.store == "sqlite" else AsyncPostgresSaver
    builder, stack = looping(async_step, async_route), AsyncExitStack()
    with asyncio.Runner() as runner:
        try:
            savers = [
                runner.run(stack.enter_async_context(kind.from_conn_string(job.target)))
                for _ in range(1 if job.store == "sqlite" else POSTGRES_SAVERS)
            ]
            graphs = [builder.compile(checkpointer=saver) for saver in savers]
            return measure(job, lambda count: runner.run(run(count)))
        finally:
            runner.run(stack.aclose())


class PlainChat(TypedDict):
    messages: Annotated[list[AnyMessage], add_messages]


class DeltaChat(TypedDict):
    messages: Annotated[list[AnyMessage], DeltaChannel(_messages_delta_reducer)]


def chat(schema: Any, job: Job, last_turns: int = 0) -> Figures:
    """Play the script. With last_turns, all turns before those are one input."""
    script: list[AnyMessage] = []
    for turn in json.loads(Path(job.script).read_text())[: job.size]:
        script.append(HumanMessage(turn["question"]["text"], id=turn["question"]["id"]))
        script.append(AIMessage(turn["answer"]["text"], id=turn["answer"]["id"]))
    builder: Any = StateGraph(schema)
    builder.add_node("reply", lambda state: {"messages": [script[len(state["messages"])]]})
    builder.add_edge(START, "reply")

    figures: Figures = {}
    thread, first = new_thread(), job.size - last_turns if last_turns else 0
    with open_saver(job) as saver:
        graph = builder.compile(checkpointer=saver)
        if first:
            graph.invoke({"messages": script[: 2 * first - 1]}, thread, durability="sync")
        for n in range(first, job.size):
            began = time.perf_counter()
            result = graph.invoke({"messages": [script[2 * n]]}, thread, durability="sync")
            figures[f"turn {n + 1}"] = time.perf_counter() - began
            expect(len(result["messages"]) == 2 * n + 2, "the number of messages")

    loads = []
    for _ in range(COLD_LOADS):
        with open_saver(job) as saver:
            graph = builder.compile(checkpointer=saver)
            began = time.perf_counter()
            messages = graph.get_state(thread).values["messages"]
            loads.append(time.perf_counter() - began)
        expect([m.content for m in messages] == [m.content for m in script], "the loaded chat")
    return figures | {"load": statistics.median(loads)}


TASKS: dict[str, Callable[[Job], Figures]] = {
    "loop": loop,
    "fan-out": fan_out,
    "threads": threads,
    "chat-delta": partial(chat, DeltaChat),
    # Each turn of add_messages stores the whole chat again, and a load reads only the last.
    "chat-plain": partial(chat, PlainChat, last_turns=10),
}


def main() -> None:
    for line in sys.stdin:
        fields = json.loads(line)
        job = Job(**{name: fields[name] for name in Job.__annotations__})
        print(json.dumps(TASKS[job.task](job)), flush=True)


if __name__ == "__main__":
    main()

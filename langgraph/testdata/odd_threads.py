"""Makes the threads that a database gathers over the years, beside the tidy ones of make_threads.py.

    odd_threads.py PLACE      PLACE is a new SQLite file or a Postgres URL

odd_test.go has the same graphs in Go.
"""

import contextlib
import sqlite3
import sys

from langchain_core.messages import AIMessage, RemoveMessage
from langgraph.checkpoint.postgres import PostgresSaver
from langgraph.checkpoint.sqlite import SqliteSaver
from langgraph.func import entrypoint
from langgraph.graph import START, MessagesState, StateGraph
from langgraph.store.base import PutOp
from langgraph.store.postgres import PostgresStore
from langgraph.store.sqlite import SqliteStore
from langgraph.types import Command, Overwrite, interrupt
from peer_graphs import Log, approval, ask, chain, join, note, sub

REFUND = {"item": "refund"}
# The items of a batch share their time, and the batches end in the middle of a page.
ITEMS = [PutOp(("notes", f"u{n % 3}"), f"k{n}", {"n": n}) for n in range(250)]


class Wide(Log):
    extra: str


def side_by_side(state, **nodes):
    builder = StateGraph(state)
    for name, node in nodes.items():
        builder.add_node(name, node).add_edge(START, name)
    return builder


def explode(state):
    raise ValueError("fixture exploded")


def wipe():
    return side_by_side(Log, wipe=lambda state: {"log": Overwrite(["wiped"])}, wait=lambda state: {"item": interrupt("item?")})


def repeat():
    return side_by_side(Log, repeat=lambda state: [Command(update={"log": ["a"]}), Command(update={"log": ["b"]})], review=ask("review"))


def wide():
    return side_by_side(Wide, add=lambda state: {"extra": "kept"}, review=ask("review"))


def both():
    return side_by_side(Log, left=ask("left"), right=ask("right"))


def routed():
    builder = StateGraph(Log).add_node("first", note("first")).add_node("second", note("second"))
    return builder.add_edge(START, "first").add_conditional_edges("first", explode, ["second"])


def deep():
    inner = chain(Log, confirm=ask("confirm")).compile()
    return chain(Log, middle=chain(Log, charge=note("charge"), inner=inner).compile())


def remember():
    return chain(Log, child=chain(Wide, think=lambda state: {"extra": "learned"}).compile(checkpointer=True))


def called_twice():
    child = chain(Log, confirm=lambda state: {"log": [interrupt("ok?") if state["item"] == "second" else "first"]}).compile()
    return chain(Log, child=lambda state: {"log": [child.invoke({"item": item})["log"][0] for item in ("first", "second")]})


def trim():
    def forget(state):
        return {"messages": [RemoveMessage(id="old"), AIMessage("edited", id="kept"), ("ai", "new")]}

    return side_by_side(MessagesState, forget=forget, wait=lambda state: {"messages": [("human", interrupt("more?"))]})


def functional():
    @entrypoint()
    def count(text, *, previous=None):
        return (previous or "") + text

    return count


def make_threads(saver):
    def run(thread, name, builder, *inputs, **options):
        graph = builder.compile(checkpointer=saver) if hasattr(builder, "compile") else builder.copy({"checkpointer": saver})
        config = {"configurable": {"thread_id": thread}, "metadata": {"graph_id": name}}
        for value in inputs:
            with contextlib.suppress(ValueError):  # from explode
                graph.invoke(value, config, **options)

    run("exit-join", "join", join(), REFUND, durability="exit")
    run("exit-subgraph", "sub", sub(), REFUND, durability="exit")
    run("breakpoint", "approval", approval(), REFUND, interrupt_before=["review"])
    run("answer-with-update", "approval", approval(), REFUND, Command(resume="no", update={"log": ["aside"]}), REFUND)
    run("goto", "approval", approval(), REFUND, Command(resume="no"), Command(goto="review"))
    run("failed-then-asked", "approval", chain(Log, prepare=note("prepare"), review=explode), REFUND)
    run("failed-then-asked", "approval", approval(), None)
    run("former-node", "approval", chain(Log, check=ask("check")), REFUND)
    run("former-field", "approval", chain(Wide, prepare=note("prepare")), {"extra": "kept"})
    run("overwrite", "wipe", wipe(), {"log": ["old"]})
    run("two-writes", "repeat", repeat(), REFUND)
    run("half-written-field", "wide", wide(), REFUND)
    run("parallel", "both", both(), REFUND)
    run("failed-route", "routed", routed(), REFUND)
    run("two-deep", "deep", deep(), REFUND)
    run("remembering", "remember", remember(), REFUND)
    run("exit-remembering", "remember", remember(), REFUND, durability="exit")
    run("second-call", "called_twice", called_twice(), REFUND)
    run("half-trimmed", "trim", trim(), {"messages": [AIMessage("a", id="old"), AIMessage("b", id="kept")]})
    run("trimmed", "trim", trim(), {"messages": [AIMessage("a", id="old"), AIMessage("b", id="kept")]}, Command(resume="yes"))
    run("functional", "functional", functional(), "a", "b")


def main(place):
    saver_type, store_type = (PostgresSaver, PostgresStore) if place.startswith("postgres") else (SqliteSaver, SqliteStore)
    with saver_type.from_conn_string(place) as saver, store_type.from_conn_string(place) as store:
        saver.setup()
        store.setup()
        store.batch(ITEMS[:125])
        store.batch(ITEMS[125:])
        make_threads(saver)
    if saver_type is SqliteSaver:
        # As a backup from an earlier LangGraph has it. The saver's setup() would change both.
        with contextlib.closing(sqlite3.connect(place)) as conn:
            conn.executescript("PRAGMA journal_mode=DELETE; ALTER TABLE writes DROP COLUMN task_path")


if __name__ == "__main__":
    main(sys.argv[1])

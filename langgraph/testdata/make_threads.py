"""Makes threads with LangGraph, and prints how LangGraph reads them.

    make_threads.py PLACE      PLACE is a new SQLite file, a Postgres URL, or a LangGraph server's URL
    make_threads.py PLACE N    makes N chats of five turns instead, and prints nothing
"""

import contextlib
import json
import sys
import uuid
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC

import peer_graphs
from langgraph.checkpoint.postgres import PostgresSaver
from langgraph.checkpoint.sqlite import SqliteSaver
from langgraph.pregel.remote import RemoteGraph
from langgraph.store.postgres import PostgresStore
from langgraph.store.sqlite import SqliteStore
from langgraph.types import Command
from langgraph_sdk import get_sync_client
from pydantic_core import to_jsonable_python

ITEMS = [(("users", "ann"), "likes", {"text": "tea", "n": 2}), (("users", "bob", "notes"), "k.1", {"nested": {"a": [1, None]}})]
REFUND = {"item": "refund"}


def say(text):
    return {"messages": [{"role": "user", "content": text}]}


def fork(graph, config):
    first_end = [state for state in graph.get_state_history(config) if not state.next][-1]
    graph.invoke(say("two, edited"), first_end.config)


def edit(graph, config):
    graph.update_state(config, {"item": "voucher", "log": ["edited"]}, as_node="prepare")
    graph.invoke(None, config)


def failing(graph, config):
    with contextlib.suppress(Exception):  # the test checks that the thread has failed
        graph.invoke(REFUND, config)


# Each has its graph, and then inputs or functions to call.
THREADS = {
    "chat": ["chat", say("hi"), say("weather?")],
    "long": ["chat", *(say(f"乌云 {n}") for n in range(9))],
    "fork": ["chat", say("one"), say("two"), fork],
    "interrupt": ["approval", REFUND],
    "answered": ["approval", REFUND, Command(resume="yes")],
    "edited": ["approval", REFUND, edit],
    "second-question": ["twice", REFUND, Command(resume="one")],
    "subgraph": ["sub", REFUND],
    "finished-subgraph": ["sub", REFUND, Command(resume="yes")],
    "half-step": ["fan", {"item": ""}],
    "half-join": ["join", REFUND],
    "failed": ["fail", failing],
    "pydantic": ["typed", {"misc": None}],
    "delta": ["delta", *({"log": [f"in{n}"]} for n in range(3))],
}


def view(state):
    return {
        "id": state.config["configurable"]["checkpoint_id"],
        "parent": state.parent_config and state.parent_config["configurable"]["checkpoint_id"],
        "created": state.created_at,
        "source": state.metadata["source"],
        "step": state.metadata["step"],
        "values": state.values,
        "tasks": [task.name for task in state.tasks],
        "questions": [{"id": q.id, "value": q.value} for task in state.tasks for q in task.interrupts],
    }


def make_thread(graphs, label, served):
    name, *actions = THREADS[label]
    thread = str(uuid.uuid4()) if served else label  # a server takes only UUIDs
    config = {"configurable": {"thread_id": thread}}
    if served:
        graphs[name].sync_client.threads.create(thread_id=thread, metadata={"user": "ann"})
    for action in actions:
        tagged = config | {"metadata": {"user": "ann"}}
        if callable(action):
            action(graphs[name], tagged)
        else:
            graphs[name].invoke(action, tagged, durability="sync")
    history = graphs[name].get_state_history(config, limit=100)
    return {"id": thread, "graph": name, "history": [view(state) for state in history]}


def make_threads(graphs, served):
    with ThreadPoolExecutor(len(THREADS) if served else 1) as pool:
        return dict(zip(THREADS, pool.map(lambda label: make_thread(graphs, label, served), THREADS), strict=True))


def on_server(url):
    client = get_sync_client(url=url, api_key=None)
    graphs = {name: RemoteGraph(name, sync_client=client) for name in peer_graphs.ALL}
    for namespace, key, value in ITEMS:
        client.store.put_item(namespace, key, value)
    return {"threads": make_threads(graphs, served=True), "items": client.store.search_items(["users"])["items"]}


def in_database(place, chats):
    saver_type, store_type = (PostgresSaver, PostgresStore) if place.startswith("postgres") else (SqliteSaver, SqliteStore)
    with saver_type.from_conn_string(place) as saver, store_type.from_conn_string(place) as store:
        saver.setup()
        store.setup()
        graphs = {name: make().compile(checkpointer=saver) for name, make in peer_graphs.ALL.items()}
        for n in range(chats):
            for text in ("Hello, I have a question about my order.", "What is the weather?", "When will it arrive?", "Can I change the address?", "Thank you."):
                graphs["chat"].invoke(say(f"{text} ({n})"), {"configurable": {"thread_id": str(uuid.UUID(int=n))}})
        if chats:
            return None
        for namespace, key, value in ITEMS:
            store.put(namespace, key, value)
        return {"threads": make_threads(graphs, served=False), "items": [item.dict() | {"created_at": item.created_at.replace(tzinfo=item.created_at.tzinfo or UTC)} for item in store.search(())]}


def main(place, chats="0"):
    expected = on_server(place) if place.startswith("http") else in_database(place, int(chats))
    if expected:
        print(json.dumps(to_jsonable_python(expected, bytes_mode="base64")))


if __name__ == "__main__":
    main(*sys.argv[1:])

"""Writes the threads and Store items in LangGraph's database as JSON Lines, for `heddle import --from langgraph`.

Run it where your graphs can be imported, since only their code can read their checkpoints:

    python export.py --db checkpoints.sqlite --graph agent=my_agent.graph:builder > threads.jsonl

It runs no node, and writes nothing to the database. Stop the programs that run the graphs before the last export.
"""

import argparse
import base64
import contextlib
import importlib
import json
import os
import sqlite3
import sys
from collections.abc import Iterator
from datetime import datetime, timezone
from pathlib import Path
from typing import Any, TextIO

from langgraph.store.base import GetOp
from pydantic_core import to_jsonable_python

Json = dict[str, Any]

PAGE = 100
BRANCH = "branch:to:"
JOIN = "join:"
SENDS = "__pregel_tasks"
# The task id of what a Command wrote as a run's input.
NO_TASK = "00000000-0000-0000-0000-000000000000"
# A task that has written only these has not finished.
UNFINISHED = {"__interrupt__", "__resume__", "__error__", "__error_source_node__"}


def load(place: str) -> Any:
    """Returns the object at MODULE:ATTRIBUTE."""
    module, _, attribute = place.rpartition(":")
    if not module:
        sys.exit(f"{place}: give it as MODULE:ATTRIBUTE, such as my_agent.graph:builder")
    module = module.removeprefix("./").removesuffix(".py").replace("/", ".")  # as langgraph.json has it
    return getattr(importlib.import_module(module), attribute)


def load_graph(spec: str, saver: Any) -> tuple[str, Any]:
    """Returns the name and the compiled graph for NAME=MODULE:ATTRIBUTE."""
    name, _, place = spec.partition("=")
    if not name or not place:
        sys.exit(f"--graph {spec}: give it as NAME=MODULE:ATTRIBUTE, such as agent=my_agent.graph:builder")
    graph = load(place)
    if callable(graph) and not hasattr(graph, "nodes"):
        graph = graph()
    if hasattr(graph, "compile"):
        graph = graph.compile()
    return name, graph.copy({"checkpointer": saver})


def is_postgres(db: str) -> bool:
    return db.startswith(("postgres://", "postgresql://"))


def keep_journal_mode(action: int, name: str | None, *_: Any) -> int:
    """Skips the pragma with which the saver's setup() would switch a file to WAL, and fail."""
    return sqlite3.SQLITE_IGNORE if action == sqlite3.SQLITE_PRAGMA and name == "journal_mode" else sqlite3.SQLITE_OK


def open_sqlite(db: str, flag: str, stack: contextlib.ExitStack) -> sqlite3.Connection:
    """Opens a file read-only, since LangGraph's first read would migrate it."""
    if not os.path.isfile(db):
        # The value is not shown, because it may be a URL with a password.
        sys.exit(f"{flag}: there is no such file; give an SQLite file, or a URL that starts with postgresql://")
    conn = sqlite3.connect(Path(db).resolve().as_uri() + "?mode=ro", uri=True, check_same_thread=False, isolation_level=None)
    conn.set_authorizer(keep_journal_mode)
    return stack.enter_context(contextlib.closing(conn))


def open_saver(db: str, stack: contextlib.ExitStack) -> Any:
    if is_postgres(db):
        from langgraph.checkpoint.postgres import PostgresSaver

        return stack.enter_context(PostgresSaver.from_conn_string(db))
    from langgraph.checkpoint.sqlite import SqliteSaver

    return SqliteSaver(open_sqlite(db, "--db", stack))


def open_store(db: str, stack: contextlib.ExitStack) -> Any:
    """Returns None if the database has no Store."""
    store: Any
    if is_postgres(db):
        from langgraph.store.postgres import PostgresStore

        store = stack.enter_context(PostgresStore.from_conn_string(db))
        found = store.conn.execute("SELECT 1 WHERE to_regclass('store') IS NOT NULL").fetchone()
    else:
        from langgraph.store.sqlite import SqliteStore

        store = SqliteStore(open_sqlite(db, "--store", stack))
        store.is_setup = True  # or its first read would try to migrate the file
        found = store.conn.execute("SELECT 1 FROM sqlite_master WHERE name = 'store'").fetchone()
    return store if found else None


def rows(database: Any, query: str, *args: str) -> list[tuple[Any, ...]]:
    """Queries the database of a saver or a Store. LangGraph has no call that lists ids alone, in a steady order."""
    if "Postgres" in type(database).__name__:
        return [tuple(row.values()) for row in database.conn.execute(query.replace("?", "%s"), args)]
    return list(database.conn.execute(query, args))


def column(saver: Any, query: str, *args: str) -> list[str]:
    return [str(row[0]) for row in rows(saver, query, *args)]


def thread_ids(saver: Any) -> Iterator[str]:
    query = "SELECT DISTINCT thread_id FROM checkpoints {} ORDER BY thread_id LIMIT " + str(PAGE)
    page = column(saver, query.format(""))
    while page:
        yield from page
        page = column(saver, query.format("WHERE thread_id > ?"), page[-1])


def checkpoint_ids(saver: Any, thread: str, namespace: str) -> list[str]:
    query = "SELECT checkpoint_id FROM checkpoints WHERE thread_id = ? AND checkpoint_ns = ? ORDER BY checkpoint_id"
    return column(saver, query, thread, namespace)


def config_of(thread: str, namespace: str, checkpoint: str) -> Json:
    return {"configurable": {"thread_id": thread, "checkpoint_ns": namespace, "checkpoint_id": checkpoint}}


def graph_name(graphs: Json, newest: Any) -> str:
    """Names the graph of a thread. LangGraph stores that only under its server, so otherwise its channels tell."""
    if name := newest.metadata.get("graph_id"):
        return str(name)
    if len(graphs) == 1:
        return next(iter(graphs))
    used = set(newest.checkpoint["channel_versions"]) | set(newest.checkpoint["channel_values"])
    sent_to = {send.node for send in newest.checkpoint["channel_values"].get(SENDS) or []}
    fitting = [name for name, graph in graphs.items() if used <= set(graph.channels) and sent_to <= set(graph.nodes)]
    if len(fitting) != 1:
        raise LookupError(f"its channels fit {fitting or 'none'} of the graphs; export it with --thread and one --graph")
    return fitting[0]


def stored_task(task: Any, stored: Any) -> Json:
    """Returns what a state's task does not show."""
    writes = [(channel, value) for task_id, channel, value in stored.pending_writes or [] if task_id == task.id]
    sends = stored.checkpoint["channel_values"].get(SENDS) or []
    found = {
        "done": any(channel not in UNFINISHED for channel, _ in writes),
        "answers": next((value for channel, value in writes if channel == "__resume__"), []),
        "goto": [channel.removeprefix(BRANCH) for channel, _ in writes if channel.startswith(BRANCH)],
        "sends": [{"node": value.node, "arg": value.arg} for channel, value in writes if channel == SENDS],
    }
    if task.path[0] == "__pregel_push" and isinstance(task.path[1], int):
        found["arg"] = sends[task.path[1]].arg
    return found


def task_of(graph: Any, task: Any, stored: Any) -> Json:
    found = {
        "name": task.name,
        "path": task.path[:1],
        "error": task.error and (task.error if isinstance(task.error, str) else repr(task.error)),
        "interrupts": [{"id": i.id, "value": i.value, "response_schema": getattr(i, "response_schema", None)} for i in task.interrupts],
        "result": task.result if isinstance(task.result, dict) else None,
        "stored": stored_task(task, stored),
    }
    if task.state:
        inner = task.state["configurable"]
        found["subgraph"] = list(checkpoints(graph, inner["thread_id"], inner["checkpoint_ns"]))
    return found


def values_of(graph: Any, state: Any, stored: Any, namespace: str) -> Json:
    """Adds the fields that a thread has and its graph has not, which LangGraph passes over. The import then names them."""
    if not isinstance(state.values, dict):  # a call of the functional API in a node
        return {}
    if namespace:
        return state.values
    known = {*graph.channels, *graph.nodes}
    channels = stored.checkpoint["channel_values"]
    return state.values | {name: value for name, value in channels.items() if name not in known and ":" not in name and not name.startswith("__")}


def held_nodes(state: Any, stored: Any) -> list[str]:
    """Names the nodes that are due and have no task: those that are deferred, or that the graph no longer has."""
    channels = stored.checkpoint["channel_values"]
    due = [send.node for send in channels.get(SENDS) or []]
    for channel in channels:
        node = channel.removeprefix(BRANCH)
        seen = stored.checkpoint["versions_seen"].get(node, {}).get(channel)
        if channel.startswith(BRANCH) and seen != stored.checkpoint["channel_versions"].get(channel):
            due.append(node)
    return [node for node in due if node not in state.next]


def open_joins(stored: Any) -> Iterator[Json]:
    for channel, value in stored.checkpoint["channel_values"].items():
        if not channel.startswith(JOIN):
            continue
        sources, _, target = channel.removeprefix(JOIN).rpartition(":")
        deferred = isinstance(value, list | tuple) and len(value) == 2 and isinstance(value[1], bool)
        arrived = value[0] if deferred else value
        if arrived:
            yield {"from": sources.split("+"), "to": target, "arrived": sorted(arrived)}


def is_diverted(stored: Any) -> bool:
    """Reports whether a run's input had a goto. LangGraph shows no task for that."""
    return any(task == NO_TASK and (channel == SENDS or channel.startswith(BRANCH)) for task, channel, _ in stored.pending_writes or [])


def checkpoints(graph: Any, thread: str, namespace: str) -> Iterator[Json]:
    """Yields the checkpoints of a thread, or of one of its subgraph calls, oldest first."""
    for checkpoint in checkpoint_ids(graph.checkpointer, thread, namespace):
        config = config_of(thread, namespace, checkpoint)
        state = graph.get_state(config)
        stored = graph.checkpointer.get_tuple(config)
        yield {
            "checkpoint": {"checkpoint_id": checkpoint},
            "parent_checkpoint": state.parent_config and {"checkpoint_id": state.parent_config["configurable"]["checkpoint_id"]},
            "created_at": state.created_at,
            "metadata": state.metadata,
            "values": values_of(graph, state, stored, namespace),
            "tasks": [task_of(graph, task, stored) for task in state.tasks],
            "held": held_nodes(state, stored),
            "joins": list(open_joins(stored)),
            "diverted": is_diverted(stored),
        }


def thread_metadata(newest: Any) -> Json:
    """Returns the metadata of the last run, which is all that a checkpointer has."""
    own = {"source", "step", "parents", "writes", "thread_id", "run_id", "run_attempt", "checkpoint_id", "checkpoint_ns", "counters_since_delta_snapshot"}
    return {key: value for key, value in newest.metadata.items() if key not in own and not key.startswith("langgraph_")}


def thread_records(graphs: Json, saver: Any, thread: str) -> Iterator[Json]:
    header: Json = {"thread_id": thread}
    try:
        ids = checkpoint_ids(saver, thread, "")
        if not ids:
            raise LookupError("the database has no such thread")
        oldest, newest = (saver.get_tuple(config_of(thread, "", ids[i])) for i in (0, -1))
        name = graph_name(graphs, newest)
        if name not in graphs:
            raise LookupError(f"it belongs to the graph {name!r}; give the exporter that with --graph")
        if isinstance(graphs[name].stream_channels_asis, str):
            raise LookupError(f"the state of {name!r} has no fields, as with the functional API or a MessageGraph")  # noqa: TRY004
    except Exception as error:  # any failure of one thread is for the import to report
        yield {"thread": header}
        yield {"end": {"problem": f"the exporter could not read it: {error}"}}
        return
    header["metadata"] = thread_metadata(newest) | {"graph_id": name}
    yield {"thread": header | {"created_at": oldest.checkpoint["ts"], "updated_at": newest.checkpoint["ts"]}}
    try:
        for checkpoint in checkpoints(graphs[name], thread, ""):
            yield {"checkpoint": plain(checkpoint)}
    except Exception as error:  # as above
        yield {"end": {"problem": f"the exporter could not read it: {error!r}"}}
        return
    yield {"end": {}}


def item_of(item: Any) -> Json:
    def zoned(at: datetime) -> datetime:
        return at if at.tzinfo else at.replace(tzinfo=timezone.utc)  # as SQLite keeps it

    return plain(item.dict() | {"created_at": zoned(item.created_at), "updated_at": zoned(item.updated_at)})


def item_records(store: Any) -> Iterator[Json]:
    """Pages by key. The pages of search() go by time, so they skip items that share a time or change meanwhile."""
    query = "SELECT prefix, key FROM store {} ORDER BY prefix, key LIMIT " + str(PAGE)
    page = rows(store, query.format(""))
    while page:
        items = store.batch([GetOp(tuple(prefix.split(".")), key, refresh_ttl=False) for prefix, key in page])
        yield from ({"item": item_of(item)} for item in items if item)
        page = rows(store, query.format("WHERE (prefix, key) > (?, ?)"), *page[-1])


def standard_bytes(value: Any) -> Any:
    """Gives bytes the base64 that Go reads, where pydantic would use the one for URLs."""
    if isinstance(value, bytes | bytearray):
        return base64.b64encode(value).decode()
    if isinstance(value, dict):
        return {key: standard_bytes(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [standard_bytes(item) for item in value]
    return value


def plain(value: Any) -> Any:
    """Returns a value as JSON can hold it. A secret is masked, and NaN becomes null."""
    return to_jsonable_python(standard_bytes(value), bytes_mode="base64", inf_nan_mode="null")


def export(args: argparse.Namespace, out: TextIO) -> None:
    def write(record: Json) -> None:
        out.write(json.dumps(record, separators=(",", ":"), default=plain) + "\n")

    with contextlib.ExitStack() as stack:
        saver = open_saver(args.db, stack)
        if args.serde:
            saver.serde = load(args.serde)
        graphs = dict(load_graph(spec, saver) for spec in args.graph)
        store = None if args.thread else open_store(args.store or args.db, stack)
        if args.store and not args.thread and store is None:
            sys.exit("--store: that database has no Store")
        write({"langgraph_export": 1})
        for thread in args.thread or thread_ids(saver):
            for record in thread_records(graphs, saver, thread):
                write(record)
        for record in item_records(store) if store else ():
            write(record)
        write({"complete": True})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--db", required=True, help="the checkpointer's SQLite file or Postgres URL")
    parser.add_argument("--store", help="the Store's, if that is another")
    parser.add_argument("--graph", required=True, action="append", metavar="NAME=MODULE:ATTRIBUTE", help="a graph, its builder, or a function that makes one; may be repeated")
    parser.add_argument("--serde", metavar="MODULE:ATTRIBUTE", help="the checkpointer's serializer, if it has one of its own, as for encryption")
    parser.add_argument("--thread", action="append", metavar="ID", help="only this thread, and no items; may be repeated")
    args = parser.parse_args()
    sys.path.insert(0, os.getcwd())
    out = sys.stdout
    with contextlib.redirect_stdout(sys.stderr):  # what your modules print must not get into the export
        export(args, out)


if __name__ == "__main__":
    main()

"""Run scenarios on Python LangGraph and fill in what it did. ../README.md has the format.

    record.py IN.jsonl OUT.jsonl    record; unstable and quirk-dependent cases are dropped
    record.py --check FILE.jsonl    list the recorded cases this LangGraph disagrees with
"""

from __future__ import annotations

import os

os.environ["LANGSMITH_TRACING"] = os.environ["LANGCHAIN_TRACING_V2"] = "false"

import argparse
import json
import operator
import sys
import threading
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path
from typing import Annotated, Any, TypedDict

from langgraph.checkpoint.memory import InMemorySaver
from langgraph.config import get_config, get_stream_writer
from langgraph.errors import GraphInterrupt, GraphRecursionError, InvalidUpdateError
from langgraph.graph import START, StateGraph
from langgraph.pregel import _runner
from langgraph.types import (
    Command,
    Interrupt,
    Overwrite,
    RetryPolicy,
    Send,
    StateSnapshot,
    interrupt,
)

Json = dict[str, Any]
View = Mapping[str, Any]

FIELDS = ("log", "total", "text", "n", "meta")
DEFAULT_LIMIT = 100
MARKERS = ("__error__", "__interrupt__", "__resume__")  # saved writes that are not results

# Whether the siblings of a failing task get to finish is a race in LangGraph.
# Pin the one schedule the corpus describes: they all do.
_runner._should_stop_others = lambda *_args, **_kwargs: False


class Quirk(Exception):
    """The scenario depends on an accident of LangGraph (see docs/langgraph.md)."""


class Unstable(Exception):
    """Repeated runs of the scenario disagree."""


class ScriptedFailure(Exception):
    """Raised by a node's `fail` instruction."""


INSTANT_RETRY = RetryPolicy(initial_interval=0, jitter=False, retry_on=ScriptedFailure)


# State and the expression language.


def merge(old: Json, new: Json) -> Json:
    merged = dict(old)
    for key, value in new.items():
        nested = isinstance(value, dict) and isinstance(merged.get(key), dict)
        merged[key] = merge(merged[key], value) if nested else value
    return merged


class State(TypedDict, total=False):
    log: Annotated[list, operator.add]
    total: Annotated[int, operator.add]
    text: str
    n: int
    meta: Annotated[dict, merge]


class ChildState(State, total=False):
    """A shared child also lists its writes, so that only those are passed up."""

    journal: Annotated[list, operator.add]


def visible(values: View) -> Json:
    return {field: values[field] for field in FIELDS if values.get(field)}


def fold(writes: Iterable[View]) -> Json:
    reducers: dict[str, Callable[[Any, Any], Any]]
    reducers = {"log": operator.add, "total": operator.add, "meta": merge}
    folded: Json = {}
    for write in writes:
        for field, value in write.items():
            reduce = reducers.get(field) if field in folded else None
            folded[field] = reduce(folded[field], value) if reduce else value
    return folded


def number(expr: int | str, state: View) -> int:
    if isinstance(expr, int):
        return expr
    n, size = state.get("n", 0), len(state.get("log", ()))
    return {"n": n, "n+1": n + 1, "total": state.get("total", 0), "len": size}[expr]


def expand(template: str, state: View) -> str:
    for name in ("n", "total", "len"):
        template = template.replace("{" + name + "}", str(number(name, state)))
    return template.replace("{text}", state.get("text", ""))


def holds(predicate: list[Any] | None, state: View) -> bool:
    if predicate is None:
        return True
    expr, op, constant = predicate
    value = number(expr, state)
    if op == "%":
        return value % constant == 0
    return {"<": operator.lt, ">=": operator.ge, "==": operator.eq}[op](value, constant)


def evaluate(write: Json, state: View) -> Json:
    result = dict(write)
    if "log" in write:
        result["log"] = [expand(entry, state) for entry in write["log"]]
    if "text" in write:
        result["text"] = expand(write["text"], state)
    for field in ("total", "n"):
        if field in write:
            result[field] = number(write[field], state)
    return result


def with_overwrites(write: Json, fields: Iterable[str]) -> Json:
    return {**write, **{field: Overwrite(write[field]) for field in fields}}


def destinations(route: Json, state: View) -> list[str | Send]:
    chosen = route["then"] if holds(route.get("if"), state) else route.get("else", [])
    result: list[str | Send] = []
    for target in chosen:
        if isinstance(target, str):
            result.append(target)
        elif "arg" in target:
            result.append(Send(target["send"], {"n": number(target["arg"], state)}))
        else:
            count = number(target["count"], state)
            result += [Send(target["send"], {"n": i + 1}) for i in range(count)]
    return result


def router(route: Json, name: str) -> Callable[[View], list[str | Send]]:
    def choose(state: View) -> list[str | Send]:
        return destinations(route, state)

    choose.__name__ = name  # LangGraph tells a node's branches apart by function name
    return choose


def has_goto(node: Json) -> bool:
    children = node.get("subgraph", {}).get("nodes", {}).values()
    return "goto" in node or any(child.get("parent") for child in children)


def error_kind(error: Exception) -> str:
    text = str(error)
    if isinstance(error, ScriptedFailure):
        return "node_failed"
    if isinstance(error, GraphRecursionError):
        return "step_limit"
    if isinstance(error, InvalidUpdateError):
        for phrase, kind in (
            ("only one", "conflict"),
            ("Ambiguous", "ambiguous_update"),
            ("does not exist", "unknown_node"),
        ):
            if phrase in text:
                return kind
    if isinstance(error, RuntimeError) and "multiple pending interrupts" in text:
        return "ambiguous_resume"
    raise error


def slot(raised: Interrupt) -> tuple[str, int]:
    """Which `interrupt` call of which task. LangGraph's own id names only the task."""
    return raised.value["task"], raised.value["index"]


def metadata(snapshot: StateSnapshot) -> View:
    return snapshot.metadata or {}


def canonical(value: Any) -> str:
    return json.dumps(value, sort_keys=True)


class Script:
    """Builds a scenario's graph and watches its node bodies run."""

    def __init__(self, run_budget: int) -> None:
        self.run_budget = run_budget
        self.lock = threading.Lock()
        self.runs: Counter[str] = Counter()
        self.quirks: list[str] = []
        self.wrote_zero = False
        self.fail_counts: Counter[tuple[str, int]] = Counter()
        self.finished: set[str] = set()
        self.answers: dict[tuple[str, int], str] = {}
        self.calls: dict[str, set[str]] = defaultdict(set)
        self.begin_op()

    def begin_op(self) -> None:
        self.asked: set[tuple[str, int]] = set()
        self.errors: set[str] = set()
        self.failed_by: dict[tuple[str, int], str] = {}
        self.step_kinds: dict[tuple[str, int], list[str]] = defaultdict(list)

    def note_write(self, write: Json) -> None:
        self.wrote_zero |= any(field in write and not write[field] for field in ("n", "text"))

    def compile(self, spec: Json, checkpointer: Any, prefix: str = "", shared: bool = False, sent: bool = False) -> Any:
        """`shared`: the graph is a child in shared mode. `sent`: it runs under a worker."""
        graph: Any = StateGraph(ChildState if shared else State)
        for name, node in spec["nodes"].items():
            make = self.wrapper if "subgraph" in node else self.body
            policy = INSTANT_RETRY._replace(max_attempts=node["retry"]) if "retry" in node else None
            action = make(prefix + name, node, shared, sent or node.get("worker", False))
            graph.add_node(name, action, defer=node.get("defer", False), retry_policy=policy)
        for source, target in spec.get("edges", ()):
            graph.add_edge(source, target)
        for join in spec.get("joins", ()):
            graph.add_edge(join["from"], join["to"])
        for index, branch in enumerate(spec.get("branches", ())):
            graph.add_conditional_edges(branch["from"], router(branch, f"branch{index}"))
        return graph.compile(
            checkpointer=checkpointer,
            interrupt_before=spec.get("break_before"),
            interrupt_after=spec.get("break_after"),
        )

    def enter(self, node: Json) -> str:
        """Returns the id of the calling task, after checking the company it runs in."""
        config = get_config()
        task: str = config["configurable"]["checkpoint_ns"]
        kind = "defer" if node.get("defer") else "parent" if node.get("parent") else "plain"
        with self.lock:
            kinds = self.step_kinds[task.rpartition("|")[0], config["metadata"]["langgraph_step"]]
            kinds.append(kind)
            if "defer" in kinds and len(set(kinds)) > 1:
                self.quirks.append("deferred node runs beside a Send")
            if "parent" in kinds and len(kinds) > 1:
                self.quirks.append("parent command races its siblings")
            if task in self.finished:
                self.quirks.append("finished task runs again")
        return task

    def ask(self, path: str, task: str, index: int, value: str) -> str:
        try:
            answer: str = interrupt({"node": path, "value": value, "task": task, "index": index})
        except GraphInterrupt:
            self.asked.add((task, index))
            if (task, index) in self.answers:
                self.quirks.append("answered interrupt is asked again")
            raise
        with self.lock:
            self.answers[task, index] = answer
            if list(self.answers.values()).count(answer) > 1:
                self.quirks.append("one answer reaches two interrupts")
        return answer

    def maybe_fail(self, key: tuple[str, int], task: str, times: int, sent: bool) -> None:
        with self.lock:
            if sent and self.failed_by.get(key, task) != task:
                self.quirks.append("two tasks race for one failure")
            self.fail_counts[key] += 1
            if self.fail_counts[key] <= times:
                self.failed_by[key] = task
                self.errors.add("node_failed")
                raise ScriptedFailure(key[0])

    def body(self, path: str, node: Json, shared: bool, sent: bool) -> Callable[[View], Any]:
        def run(state: View) -> Any:
            task = self.enter(node)
            with self.lock:
                self.runs[path] += 1
                if self.runs.total() > self.run_budget:
                    raise Quirk("endless scenario")
            if "emit" in node:
                get_stream_writer()(expand(node["emit"], state))
            answers = []
            if holds(node.get("when"), state):
                for index, question in enumerate(node.get("interrupts", ())):
                    value = expand(question, state)
                    answers.append(f"{value}={self.ask(path, task, index, value)}")
                self.maybe_fail((path, number("n", state)), task, node.get("fail", 0), sent)
            write = evaluate(node.get("write", {}), state)
            if answers:
                write["log"] = answers + write.get("log", [])
            self.note_write(write)
            self.finished.add(task)
            update = with_overwrites(write, node.get("overwrite", ()))
            goto = destinations(node["goto"], state) if "goto" in node else []
            if node.get("parent"):
                if shared and any(state.get("journal", ())):
                    self.quirks.append("parent command drops the child's earlier writes")
                if path.count("/") > 1:
                    self.quirks.append("parent command below the first level is not journalled")
                return Command(graph=Command.PARENT, update=update, goto=goto)
            if shared:
                update["journal"] = [write]
            return Command(update=update, goto=goto) if "goto" in node else update

        return run

    def wrapper(self, path: str, node: Json, shared: bool, sent: bool) -> Callable[[View], Any]:
        mode = node.get("mode", "shared")
        checkpointer = True if mode == "thread" else None
        child = self.compile(node["subgraph"], checkpointer, prefix=path + "/", shared=mode == "shared", sent=sent)

        def run(state: View) -> Any:
            task = self.enter(node)
            n = number("n", state)
            given = visible(state if mode == "shared" else {"log": [f"in:{n}"], "n": n})
            self.calls[path].add(task)
            try:
                final = child.invoke(given)
            except GraphRecursionError:
                self.quirks.append("step limit inside a subgraph")
                raise
            except InvalidUpdateError:
                self.errors.add("conflict")
                raise
            if mode == "shared":
                write = fold(final.get("journal", ()))
                if visible(fold([given, write])) != visible(final):
                    self.quirks.append("child's writes do not fold into one update")
            else:
                write = {"log": [f"{path}[{','.join(final['log'])}]"], "total": final["total"]}
                inputs = sum(entry.startswith("in:") for entry in final["log"])
                if mode == "thread" and inputs != len(self.calls[path]):
                    self.quirks.append("per-thread child ignores its input")
            self.finished.add(task)
            return {**write, "journal": [write]} if shared else write

        return run


class Thread:
    """One scenario's thread. `apply` performs an op and returns its `expect` object."""

    def __init__(self, spec: Json, strict: bool = True, name_updates: bool = False, run_budget: int = 1000) -> None:
        self.spec = spec
        self.strict = strict  # raise Quirk rather than report what LangGraph did
        self.name_updates = name_updates  # spell out as_node by the README's rule
        self.script = Script(run_budget)
        self.saver = InMemorySaver()
        self.graph = self.script.compile(spec, self.saver)
        self.config: Any = {"configurable": {"thread_id": "t"}, "max_concurrency": 64}
        self.pending: list[Interrupt] = []
        self.addressed: dict[tuple[str, int], str] = {}  # where each accepted answer should land
        self.authors: dict[str, set[str]] = {}
        self.conflicted = False
        self.deferred = {name for name, node in spec["nodes"].items() if node.get("defer")}
        self.remembering = {name for name, node in spec["nodes"].items() if node.get("mode") == "thread"}

    def avoid(self, condition: Any, quirk: str) -> None:
        if condition and self.strict:
            raise Quirk(quirk)

    def history(self) -> list[StateSnapshot]:
        return list(self.graph.get_state_history(self.config))[::-1]

    def head(self) -> StateSnapshot:
        """The newest checkpoint as saved, without the writes of its finished tasks."""
        saved = self.saver.get_tuple(self.config)
        return self.graph.get_state(saved.config if saved else self.config)

    def saved_writes(self, snapshot: StateSnapshot) -> list[tuple[str, str, Any]]:
        saved = self.saver.get_tuple(snapshot.config)
        return (saved.pending_writes or []) if saved else []

    def finished_tasks(self, snapshot: StateSnapshot) -> set[str]:
        return {task for task, channel, _ in self.saved_writes(snapshot) if channel not in MARKERS}

    def has_waiters(self) -> bool:
        """Whether a join holds arrivals, or a deferred node waits, without being ready."""
        saved = self.saver.get_tuple(self.config)
        channels = saved.checkpoint["channel_values"] if saved else {}
        for join in self.spec.get("joins", ()):
            value = channels.get(f"join:{'+'.join(join['from'])}:{join['to']}")
            if value:
                seen, released = value if join["to"] in self.deferred else (value, True)
                if seen and not (released and len(seen) == len(join["from"])):
                    return True
        return any(not channels.get(f"branch:to:{name}", (None, True))[1] for name in self.deferred)

    def last_writers(self, snapshot: StateSnapshot) -> set[str]:
        if snapshot.metadata is None:
            return {START}
        if snapshot.metadata["source"] == "update":
            return self.authors[snapshot.config["configurable"]["checkpoint_id"]]
        if snapshot.parent_config is None:
            return {START}
        parent = self.graph.get_state(snapshot.parent_config)
        return self.last_writers(parent) if snapshot.metadata["source"] == "fork" else set(parent.next)

    def apply(self, op: Json) -> Json:
        if op["op"] == "history":
            return {"history": self.describe_history()}
        self.avoid(self.conflicted, "thread used after a conflict")
        self.avoid("from" in op and self.remembering, "time travel with a per-thread child")
        self.script.begin_op()
        head = self.head()
        base = self.history()[op["from"]] if "from" in op else head
        if op["op"] in ("invoke", "update"):
            self.avoid(self.remembering & set(head.next), "per-thread child is abandoned")
        expect: Json = {}
        try:
            if op["op"] == "update":
                self.update(op, base, head, expect)
            else:
                self.run(op, base, head, expect)
        except Quirk:
            raise
        except Exception as error:  # noqa: BLE001 (error_kind raises any that it does not know)
            expect["error"] = error_kind(error)
        self.observe(op, expect)
        return expect

    def update(self, op: Json, base: StateSnapshot, head: StateSnapshot, expect: Json) -> None:
        waiting = self.deferred | {join["to"] for join in self.spec.get("joins", ())}
        self.avoid(waiting & set(base.next), "update leaves a ready join or deferred node ready")
        self.avoid(START in base.next, "update on an input checkpoint")
        self.avoid(base.config == head.config and self.finished_tasks(head), "update drops finished tasks")
        as_node = op.get("as_node")
        authors = {as_node} if as_node else self.last_writers(base)
        self.avoid(any(self.spec["nodes"].get(a, {}).get("worker") for a in authors), "update as a worker")
        jumpers = {name for name in authors if has_goto(self.spec["nodes"].get(name, {}))}
        self.avoid(jumpers & self.last_writers(base), "update forgets the goto that was just taken")
        if self.name_updates:
            if len(authors) != 1:
                expect["error"] = "ambiguous_update"
                return
            (as_node,) = authors
        self.script.note_write(op["values"])
        values = with_overwrites(op["values"], op.get("overwrite", ()))
        saved = self.graph.update_state(base.config, values, as_node)
        self.authors[saved["configurable"]["checkpoint_id"]] = authors

    def run(self, op: Json, base: StateSnapshot, head: StateSnapshot, expect: Json) -> None:
        config = {**self.config, "recursion_limit": op.get("limit", DEFAULT_LIMIT)}
        self.avoid("limit" in op and op["op"] != "invoke", "step limit on a continued run")
        given: Any = None
        if op["op"] == "invoke":
            self.avoid(self.has_waiters(), "new input inherits join arrivals or deferred nodes")
            self.script.note_write(op["input"])
            given = with_overwrites(op["input"], op.get("overwrite", ()))
        elif op["op"] == "resume":
            self.avoid(not self.pending, "resume with nothing to answer")
            given = Command(resume=op["answer"] if "answer" in op else self.by_id(op["answers"]))
            if "answer" in op and len(self.pending) == 1:
                self.addressed[slot(self.pending[0])] = op["answer"]
        elif op["op"] == "replay":
            in_place = metadata(base)["source"] in ("update", "fork")
            used = base.config != head.config or self.saved_writes(base)
            self.avoid(in_place and used, "replay of a used update or fork checkpoint")
            config["configurable"] = base.config["configurable"]
        if op.get("stream"):
            self.stream(given, config, expect)
        else:
            self.graph.invoke(given, config, durability="sync")

    def by_id(self, answers: list[Json]) -> dict[str, str]:
        result = {}
        for answer in answers:
            wanted = (answer["node"], answer["value"])
            matches = [i for i in self.pending if (i.value["node"], i.value["value"]) == wanted]
            if len(matches) != 1:
                raise Quirk("answer does not name exactly one pending interrupt")
            result[matches[0].id] = self.addressed[slot(matches[0])] = answer["answer"]
        return result

    def stream(self, given: Any, config: Any, expect: Json) -> None:
        steps: dict[int, list[Json]] = defaultdict(list)
        custom: list[str] = []
        step = 0
        modes = ["updates", "custom", "checkpoints"]
        try:
            for scope, mode, event in self.graph.stream(
                given, config, stream_mode=modes, subgraphs=True, durability="sync"
            ):
                if mode == "custom":
                    custom.append(event)
                elif scope:
                    continue
                elif mode == "checkpoints":
                    step = event["metadata"]["step"] + 1
                elif "__interrupt__" not in event and "__metadata__" not in event:
                    ((node, write),) = event.items()
                    failed = any(path == node for path, _ in list(self.script.failed_by))
                    if failed and not write and "interrupts" in self.spec["nodes"][node]:
                        self.script.quirks.append("failed task streams an empty update")
                    steps[step].append(describe_update(node, write or {}))
        finally:
            expect["updates"] = [{"step": s, "events": sorted(e, key=canonical)} for s, e in steps.items()]
            expect["custom"] = sorted(custom)

    def observe(self, op: Json, expect: Json) -> None:
        script, error, head = self.script, expect.get("error"), self.head()
        self.avoid(script.quirks, min(script.quirks, default=""))
        if op["op"] == "resume" and "answer" in op:
            self.avoid((len(self.pending) > 1) != (error == "ambiguous_resume"), "pending interrupts miscounted")
        planned = set(head.next)
        self.avoid(planned & self.deferred and planned - self.deferred, "deferred node runs beside a Send")
        if error == "step_limit":
            self.avoid("limit" not in op, "endless scenario")
            self.avoid(not planned, "step limit on a finished run")
            self.avoid(planned & set(self.spec.get("break_before", ())), "step limit at a breakpoint")
        expect["runs"] = dict(sorted(script.runs.items()))
        expect["values"] = committed = visible(head.values)
        self.conflicted = "conflict" in script.errors or error == "conflict"
        finished = self.finished_tasks(head)
        unfinished = [task for task in head.tasks if task.id not in finished]
        if self.conflicted:
            in_child = "conflict" in script.errors
            mixed = script.asked or "node_failed" in script.errors or len(unfinished) > in_child
            self.avoid(mixed, "conflict in an unfinished step")
            return
        try:
            expect["values"] = visible(self.graph.get_state(self.config).values)
        except InvalidUpdateError:
            self.avoid(True, "conflict in an unfinished step")
        if expect["values"] != committed:
            expect["committed"] = committed
        expect["next"] = sorted(task.name for task in unfinished)
        self.pending = [i for task in unfinished for i in task.interrupts if slot(i) not in script.answers]
        if op["op"] != "update" and error != "ambiguous_resume":
            self.avoid(set(map(slot, self.pending)) != script.asked, "a child's failure hides its interrupt")
            self.avoid(not self.addressed.items() <= script.answers.items(), "answer goes astray")
        described = [{"node": i.value["node"], "value": i.value["value"]} for i in self.pending]
        expect["interrupts"] = sorted(described, key=canonical)

    def describe_history(self) -> list[Json]:
        history = self.history()
        index = {s.config["configurable"]["checkpoint_id"]: i for i, s in enumerate(history)}
        return [
            {
                "step": metadata(s)["step"],
                "source": metadata(s)["source"],
                "parent": index[s.parent_config["configurable"]["checkpoint_id"]] if s.parent_config else -1,
                "next": sorted(s.next),
                "values": visible(s.values),
            }
            for s in history
        ]


def describe_update(node: str, write: Json) -> Json:
    replaced = sorted(field for field, value in write.items() if isinstance(value, Overwrite))
    event = {"node": node, "write": visible({**write, **{f: write[f].value for f in replaced}})}
    return {**event, "overwrite": replaced} if replaced else event


# Tags, recording and files.


def graph_tags(spec: Json) -> Iterator[str]:
    if spec.get("joins"):
        yield "join"
    if spec.get("break_before") or spec.get("break_after"):
        yield "breakpoint"
    renamed = {"worker": "send", "interrupts": "interrupt"}
    for node in spec["nodes"].values():
        for key in ("worker", "interrupts", "goto", "overwrite", "defer", "fail", "retry", "parent", "subgraph"):
            if node.get(key):
                yield renamed.get(key, key)
        if "subgraph" in node:
            yield from graph_tags(node["subgraph"])
            yield from {"private": ["private"], "thread": ["private", "per_thread"]}.get(node.get("mode"), [])


def tags(case: Json, wrote_zero: bool) -> list[str]:
    found = {"basic", *graph_tags(case["graph"])}
    for op in case["ops"]:
        found |= {op["op"]} & {"update", "history"}
        found |= op.keys() & {"stream", "limit", "overwrite"}
        if "from" in op:
            found.add("fork")
    return sorted(found | {"zero"} if wrote_zero else found)


def play(case: Json, **options: bool) -> tuple[list[Json], bool]:
    thread = Thread(case["graph"], **options)
    return [thread.apply(op) for op in case["ops"]], thread.script.wrote_zero


def record(case: Json, repeats: int = 3) -> Json:
    results, wrote_zero = play(case)
    if any(play(case)[0] != results for _ in range(repeats - 1)):
        raise Unstable("results vary between runs")
    infers = any(op["op"] == "update" and "as_node" not in op for op in case["ops"])
    if infers and play(case, name_updates=True)[0] != results:
        raise Quirk("as_node is not inferred as the last writer")
    return {
        "name": case["name"],
        "about": case["about"],
        "needs": tags(case, wrote_zero),
        **({"differs_in": case["differs_in"]} if "differs_in" in case else {}),
        "graph": case["graph"],
        "ops": [{**op, "expect": result} for op, result in zip(case["ops"], results, strict=True)],
    }


def agrees(case: Json) -> bool:
    try:
        return play(case, strict=False)[0] == [op["expect"] for op in case["ops"]]
    except (Quirk, LookupError):  # an op names an interrupt or a checkpoint that is not there
        return False


def read_cases(path: Path) -> list[Json]:
    return [json.loads(line) for line in path.read_text().splitlines() if line.strip()]


def write_cases(path: Path, cases: Iterable[Json]) -> None:
    path.write_text("".join(json.dumps(case, separators=(",", ":")) + "\n" for case in cases))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("source", type=Path)
    parser.add_argument("target", type=Path, nargs="?")
    parser.add_argument("--check", action="store_true")
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--keep", type=int, help="stop after this many recorded cases")
    args = parser.parse_args()
    cases = read_cases(args.source)
    if args.check:
        differing = [case["name"] for case in cases if not agrees(case)]
        print(*differing, sep="\n", end="\n" if differing else "")
        print(f"{len(differing)} of {len(cases)} cases differ", file=sys.stderr)
        return int(bool(differing))
    if args.target is None:
        parser.error("recording needs an output file")
    kept: list[Json] = []
    dropped: Counter[str] = Counter()
    for case in cases:
        if len(kept) == args.keep:
            break
        try:
            kept.append(record(case, args.repeats))
        except (Quirk, Unstable) as reason:
            dropped[type(reason).__name__] += 1
            print(f"dropped {case['name']}: {reason}", file=sys.stderr)
    write_cases(args.target, kept)
    print(f"recorded {len(kept)}, unstable {dropped['Unstable']}, quirks {dropped['Quirk']}", file=sys.stderr)
    return 0


if __name__ == "__main__":
    sys.exit(main())

"""Runs, their streams, and interrupts."""

import asyncio

import pytest
from langgraph_sdk import get_client
from langgraph_sdk.errors import ConflictError, NotFoundError

HELLO = {"messages": [{"role": "user", "content": "hi there"}]}
STEPS = {"topic": "t", "log": ["one", "two", "three"]}


def start_endless(client, thread):
    """Return the id of a run once it is in its second node."""
    run = client.runs.create(thread, "slow", input={"label": "a", "ticks": 100_000}, stream_mode="custom")
    parts = client.runs.join_stream(thread, run["run_id"], last_event_id="-1")
    next(part for part in parts if part.event == "custom")
    parts.close()
    return run["run_id"]


def test_wait(client, thread):
    created = []
    assert client.runs.wait(thread, "steps", input={"topic": "t"}, on_run_created=created.append) == STEPS
    assert client.runs.get(thread, created[0]["run_id"])["status"] == "success"


def test_background_and_batch(client, thread):
    run = client.runs.create(thread, "steps", input={"topic": "t"})
    assert client.runs.join(thread, run["run_id"]) == STEPS
    assert [r["run_id"] for r in client.runs.list(thread, status="success")] == [run["run_id"]]
    client.runs.delete(thread, run["run_id"])
    assert client.runs.list(thread) == []

    batch = client.runs.create_batch([{"assistant_id": "steps", "input": {"topic": t}} for t in "ab"])
    assert [client.runs.join(r["thread_id"], r["run_id"])["topic"] for r in batch] == ["a", "b"]


def test_stream_tokens(client, thread):
    parts = list(client.runs.stream(thread, "echo", input=HELLO, stream_mode=["messages-tuple", "values"]))
    chunks = [part.data[0] for part in parts if part.event == "messages"]
    reply = [part.data for part in parts if part.event == "values"][-1]["messages"][-1]
    assert [c["content"] for c in chunks if c["content"]] == ["You ", "said: ", "hi ", "there"]
    assert {c["id"] for c in chunks} == {reply["id"]}
    assert (parts[0].event, parts[-1].event) == ("metadata", "end")


def test_async_stream_of_subgraphs(url):
    async def updates():
        async with get_client(url=url, api_key=None, timeout=60) as client:
            parts = client.runs.stream(
                None, "nested", input={"path": ""}, stream_mode="updates", stream_subgraphs=True, version="v2"
            )
            return [(len(p["ns"]), *p["data"]) async for p in parts if p["type"] == "updates"]

    assert asyncio.run(updates()) == [(0, "before"), (1, "inner_a"), (1, "inner_b"), (0, "child"), (0, "after")]


def test_failure_and_repair(client, thread):
    *_, error, _ = client.runs.stream(thread, "fail", input={})
    assert error.event == "error"
    assert "fixture exploded" in error.data["message"]
    assert client.threads.get(thread)["status"] == "error"
    assert client.runs.wait(thread, "fail", command={"update": {"fixed": True}})["log"] == ["first", "boom"]


def test_cancel(client, thread):
    run = start_endless(client, thread)
    with pytest.raises(ConflictError, match="busy"):
        client.runs.create(thread, "slow", input={}, multitask_strategy="reject")
    client.runs.cancel(thread, run, wait=True)
    assert client.runs.get(thread, run)["status"] == "interrupted"
    assert client.threads.get_state(thread)["values"]["log"] == ["a:begin"]


def test_rollback(client, thread):
    run = start_endless(client, thread)
    values = client.runs.wait(thread, "slow", input={"label": "b", "ticks": 1}, multitask_strategy="rollback")
    assert values["log"] == ["b:begin", "b:done"]
    with pytest.raises(NotFoundError):
        client.runs.get(thread, run)


@pytest.mark.parametrize("answer", ["yes", False, {"edit": [1]}])
def test_interrupt_and_resume(client, thread, answer):
    [question] = client.runs.wait(thread, "approve", input={"item": "x"})["__interrupt__"]
    assert question["value"] == {"question": "Approve?", "item": "x"}
    assert client.threads.get(thread)["status"] == "interrupted"
    assert client.threads.get_state(thread)["interrupts"] == [question]
    values = client.runs.wait(thread, "approve", command={"resume": answer})
    assert values == {"item": "x", "answer": answer, "log": ["prepare", "review", "finish"]}


def test_parallel_interrupts(client, thread):
    questions = client.runs.wait(thread, "pair", input={})["__interrupt__"]
    answers = {q["id"]: q["value"]["side"].upper() for q in questions}
    assert client.runs.wait(thread, "pair", command={"resume": answers})["log"] == ["left:LEFT", "right:RIGHT"]


def test_breakpoint(client, thread):
    assert client.runs.wait(thread, "steps", input={"topic": "t"}, interrupt_before=["two"])["log"] == ["one"]
    assert client.threads.get_state(thread)["next"] == ["two"]
    assert client.runs.wait(thread, "steps") == STEPS

"""Assistants, threads, the Store and crons."""

import time
from datetime import datetime
from uuid import uuid4
from zoneinfo import ZoneInfo

import pytest
from langgraph_sdk.errors import ConflictError, NotFoundError, UnprocessableEntityError


def test_assistant_versions(client):
    tag = {"tag": str(uuid4())}
    made = client.assistants.create("whoami", context={"tenant": "a"}, metadata=tag)
    assistant = made["assistant_id"]
    assert client.assistants.update(assistant, context={"tenant": "b"})["version"] == 2
    assert client.runs.wait(None, assistant, input={})["seen"]["tenant"] == "b"
    assert [v["version"] for v in client.assistants.get_versions(assistant)] == [2, 1]

    client.assistants.set_latest(assistant, 1)
    assert client.runs.wait(None, assistant, input={})["seen"]["tenant"] == "a"
    found = client.assistants.search(metadata=tag, select=["assistant_id"])
    assert found == [{"assistant_id": assistant}]
    assert client.assistants.count(metadata=tag) == 1

    client.assistants.delete(assistant)
    with pytest.raises(NotFoundError, match=assistant):
        client.assistants.get(assistant)


def test_assistant_describes_its_graph(client):
    [default] = client.assistants.search(graph_id="nested")
    assistant = default["assistant_id"]
    nodes = {n["id"] for n in client.assistants.get_graph(assistant, xray=True)["nodes"]}
    assert {"before", "child:inner_a", "child:inner_b", "after"} <= nodes
    schema = client.assistants.get_schemas(assistant)["input_schema"]
    assert set(schema["properties"]) == {"path", "ask"}
    assert list(client.assistants.get_subgraphs(assistant)) == ["child"]


def test_threads(client):
    tag = {"tag": str(uuid4())}
    thread = client.threads.create(metadata=tag, ttl=60)["thread_id"]
    with pytest.raises(ConflictError):
        client.threads.create(thread_id=thread)
    assert client.threads.create(thread_id=thread, if_exists="do_nothing")["metadata"] == tag
    assert client.threads.update(thread, metadata={"n": 1})["metadata"] == {**tag, "n": 1}
    assert client.threads.get(thread, include=["ttl"])["ttl"]["ttl_minutes"] == 60

    values = client.runs.wait(thread, "steps", input={"topic": "t"})
    client.threads.copy(thread)
    found = client.threads.search(metadata=tag, values={"topic": "t"}, status="idle")
    assert [t["values"] for t in found] == [values, values]

    assert client.threads.prune([thread], strategy="keep_latest") == {"pruned_count": 1}
    assert [s["values"] for s in client.threads.get_history(thread)] == [values]
    client.threads.delete(thread)
    assert client.threads.count(metadata=tag) == 1


def test_history_pages(client, thread):
    client.runs.wait(thread, "steps", input={"topic": "t"})
    history = client.threads.get_history(thread)
    assert [s["next"] for s in history] == [[], ["three"], ["two"], ["one"], ["__start__"]]
    assert client.threads.get_state(thread) == history[0]

    at = history[1]["checkpoint"]
    assert client.threads.get_history(thread, before=at, limit=2) == history[2:4]
    assert client.threads.get_state(thread, checkpoint=at) == history[1]
    assert client.threads.get_state(thread, checkpoint_id=at["checkpoint_id"]) == history[1]


def test_fork(client, thread):
    client.runs.wait(thread, "steps", input={"topic": "t"})
    last, _, after_one, *_ = client.threads.get_history(thread)
    edit = {"topic": "u", "log": ["edit"]}
    fork = client.threads.update_state(thread, edit, checkpoint=after_one["checkpoint"])
    values = client.runs.wait(thread, "steps", checkpoint=fork["checkpoint"])
    assert values == {"topic": "u", "log": ["one", "edit", "two", "three"]}
    kept = client.threads.get_state(thread, checkpoint=last["checkpoint"])
    assert kept["values"] == {"topic": "t", "log": ["one", "two", "three"]}


def test_store(client):
    user = str(uuid4())
    space = ["memories", user]
    client.store.put_item(space, "note", {"text": "tea", "rank": 2})
    client.store.put_item(space, "other", {"rank": 1}, ttl=60)
    found = client.store.search_items(space, filter={"rank": {"$gte": 2}})
    assert [item["key"] for item in found["items"]] == ["note"]
    assert client.store.list_namespaces(suffix=[user]) == {"namespaces": [space]}

    values = client.runs.wait(None, "memory", input={"user": user, "remember": "milk"})
    assert values["recalled"] == "tea"
    assert client.store.get_item(space, "note")["value"] == {"text": "milk"}
    client.store.delete_item(space, "note")
    assert client.store.get_item(space, "note") is None


def test_cron_settings(client):
    tag = {"tag": str(uuid4())}
    cron = client.crons.create("steps", schedule="0 9 1 1 *", timezone="Asia/Tokyo", metadata=tag)
    due = datetime.fromisoformat(cron["next_run_date"]).astimezone(ZoneInfo("Asia/Tokyo"))
    assert (due.month, due.day, due.hour) == (1, 1, 9)
    client.crons.update(cron["cron_id"], enabled=False)
    assert [c["enabled"] for c in client.crons.search(metadata=tag)] == [False]
    client.crons.delete(cron["cron_id"])
    assert client.crons.count(metadata=tag) == 0
    with pytest.raises(UnprocessableEntityError, match="cron expression"):
        client.crons.create("steps", schedule="often")


def test_cron_fires(client, thread):
    cron = client.crons.create_for_thread(thread, "steps", schedule="* * * * * *", input={"topic": "t"})
    deadline = time.monotonic() + 60
    while not (runs := client.runs.list(thread)):
        assert time.monotonic() < deadline
        time.sleep(0.1)
    client.crons.delete(cron["cron_id"])
    assert runs[-1]["metadata"]["cron_id"] == cron["cron_id"]
    assert client.runs.join(thread, runs[-1]["run_id"])["log"][:3] == ["one", "two", "three"]

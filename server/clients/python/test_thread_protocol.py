"""client.threads.stream(), over both of its transports."""

import time

import pytest

pytestmark = pytest.mark.filterwarnings("ignore:.*threads.stream.*deprecated")


@pytest.fixture(params=["sse", "websocket"])
def connect(request, client):
    return lambda graph: client.threads.stream(assistant_id=graph, transport=request.param)


def test_messages(connect):
    with connect("echo") as thread:
        thread.run.start(input={"messages": [{"role": "user", "content": "hi"}]})
        assert [(message.node, str(message.text)) for message in thread.messages] == [("agent", "You said: hi")]
        assert [m["content"] for m in thread.output["messages"]] == ["hi", "You said: hi"]


def test_tool_calls(connect):
    with connect("calc") as thread:
        thread.run.start(input={"messages": [{"role": "user", "content": "sum"}]})
        [call] = thread.tool_calls
        assert (call.name, call.input, call.output["content"]) == ("add", {"a": 2, "b": 3}, "5")


def test_interrupt_and_respond(connect):
    with connect("approve") as thread:
        thread.run.start(input={"item": "x"})
        deadline = time.monotonic() + 60
        while not thread.interrupted:
            assert time.monotonic() < deadline
            time.sleep(0.05)
        assert [q["value"] for q in thread.interrupts] == [{"question": "Approve?", "item": "x"}]
        thread.run.respond("yes")
        assert thread.output == {"item": "x", "answer": "yes", "log": ["prepare", "review", "finish"]}

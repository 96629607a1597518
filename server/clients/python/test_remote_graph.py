"""A Heddle graph as a node of a Python graph."""

from typing import Any, TypedDict
from uuid import UUID, uuid4, uuid5

import pytest
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import START, MessagesState, StateGraph
from langgraph.pregel.remote import RemoteException, RemoteGraph
from langgraph.types import Command
from langgraph_sdk.errors import ConflictError


class Order(TypedDict, total=False):
    item: str
    answer: Any
    log: list[str]
    local: str


@pytest.fixture
def config():
    return {"configurable": {"thread_id": str(uuid4())}}


@pytest.fixture
def remote(client):
    return lambda graph: RemoteGraph(graph, sync_client=client)


def parent(state, *nodes):
    builder = StateGraph(state).add_sequence([(node.name, node) for node in nodes])
    return builder.add_edge(START, nodes[0].name).compile(checkpointer=InMemorySaver())


def test_chat_over_two_turns(remote, config):
    graph = parent(MessagesState, remote("calc"))
    graph.invoke({"messages": [("user", "sum")]}, config)
    messages = graph.invoke({"messages": [("user", "again")]}, config)["messages"]
    assert [m.content for m in messages] == ["sum", "", "5", "Result: 5", "again", "", "5", "Result: 5"]
    assert messages[1].tool_calls[0]["args"] == {"a": 2, "b": 3}


def test_tokens_reach_the_parent(remote, config):
    graph = parent(MessagesState, remote("echo"))
    parts = graph.stream({"messages": [("user", "hi")]}, config, stream_mode="messages", subgraphs=True)
    chunks = [chunk for namespace, (chunk, _) in parts if namespace]
    assert [c["content"] for c in chunks if c["content"]] == ["You ", "said: ", "hi"]


def test_interrupt_reaches_the_parent(remote, config):
    graph = parent(Order, remote("approve"))
    [question] = graph.invoke({"item": "x", "local": "not the remote graph's"}, config)["__interrupt__"]
    assert question.value == {"question": "Approve?", "item": "x"}
    # RemoteGraph does not pass on an answer given to the parent, so it goes to the remote graph.
    values = remote("approve").invoke(Command(resume={question.id: "yes"}), config)
    assert values == {"item": "x", "answer": "yes", "log": ["prepare", "review", "finish"]}


def test_two_remote_graphs_cannot_share_the_parents_thread(remote, config):
    graph = parent(MessagesState, remote("echo"), remote("calc"))
    with pytest.raises(ConflictError, match='belongs to graph "echo".*uuid5'):
        graph.invoke({"messages": [("user", "hi")]}, config)


def test_two_remote_graphs_work_on_threads_of_their_own(remote, config):
    def on_its_own_thread(name):
        def node(state, config):
            thread = uuid5(UUID(config["configurable"]["thread_id"]), name)
            return remote(name).invoke(state, {"configurable": {"thread_id": str(thread)}})

        node.name = name
        return node

    graph = parent(MessagesState, on_its_own_thread("echo"), on_its_own_thread("calc"))
    graph.invoke({"messages": [("user", "hi")]}, config)
    messages = graph.invoke({"messages": [("user", "again")]}, config)["messages"]
    summed = ["", "5", "Result: 5"]
    assert [m.content for m in messages] == ["hi", "You said: hi", *summed, "again", "You said: again", *summed]


def test_failure_reaches_the_parent(remote, config):
    with pytest.raises(RemoteException, match="fixture exploded"):
        parent(Order, remote("fail")).invoke({"item": "x"}, config)


def test_direct_use(remote, config):
    graph = remote("steps")
    updates = list(graph.stream({"topic": "t"}, config, stream_mode="updates"))
    assert updates == [{node: {"log": [node]}} for node in ("one", "two", "three")]
    assert {"one", "two", "three"} < set(graph.get_graph().nodes)

    history = list(graph.get_state_history(config))
    assert [state.next for state in history] == [(), ("three",), ("two",), ("one",), ("__start__",)]
    fork = graph.update_state(history[1].config, {"log": ["edit"]})
    assert graph.invoke(None, fork)["log"] == ["one", "two", "edit", "three"]
    assert graph.get_state(config).values["log"] == ["one", "two", "edit", "three"]

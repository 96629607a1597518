"""LangGraph's side of the tests. graphs_test.go has the same graphs in Go."""

import datetime as dt
import decimal
import enum
import operator
import uuid
from dataclasses import dataclass
from itertools import pairwise
from typing import Annotated, Any, TypedDict

from langchain_core.language_models.fake_chat_models import GenericFakeChatModel
from langchain_core.messages import AIMessage, ToolMessage
from langgraph.channels.delta import DeltaChannel
from langgraph.config import get_stream_writer
from langgraph.graph import END, START, MessagesState, StateGraph
from langgraph.types import Send, interrupt
from pydantic import BaseModel, SecretStr


def chain(state, **nodes):
    builder = StateGraph(state)
    for name, node in nodes.items():
        builder.add_node(name, node)
    for first, second in pairwise([START, *nodes, END]):
        builder.add_edge(first, second)
    return builder


def chat():
    def model(state):
        last = state["messages"][-1]
        if last.type != "human" or "weather" not in last.text:
            return {"messages": [AIMessage([{"type": "text", "text": "re: " + last.text}])]}
        call = AIMessage(
            "",
            tool_calls=[{"id": f"call_{len(state['messages'])}", "name": "weather", "args": {"city": "Oslo"}}],
            usage_metadata={"input_tokens": 5, "output_tokens": 3, "total_tokens": 8, "input_token_details": {"cache_read": 2}},
            response_metadata={"model_name": "fake", "finish_reason": "tool_calls"},
            additional_kwargs={"refusal": None},
        )
        return {"messages": [call]}

    def tools(state):
        calls = state["messages"][-1].tool_calls
        return {"messages": [ToolMessage("rain", tool_call_id=c["id"], name=c["name"], artifact={"mm": 4}) for c in calls]}

    builder = StateGraph(MessagesState).add_node(model).add_node(tools).add_edge(START, "model").add_edge("tools", "model")
    return builder.add_conditional_edges("model", lambda state: "tools" if state["messages"][-1].tool_calls else END, ["tools", END])


def echo():
    def agent(state):
        get_stream_writer()({"tick": 1})
        reply = AIMessage("You said: " + state["messages"][-1].text)
        return {"messages": [GenericFakeChatModel(messages=iter([reply])).invoke(state["messages"])]}

    return chain(MessagesState, agent=agent)


class Log(TypedDict):
    log: Annotated[list, operator.add]
    item: str


def note(name):
    return lambda state: {"log": [name]}


def ask(name):
    return lambda state: {"log": [f"{name}:{interrupt({'question': 'Approve?', 'item': state['item']})}"]}


def approval():
    return chain(Log, prepare=note("prepare"), review=ask("review"), finish=note("finish"))


def twice():
    return chain(Log, quiz=lambda state: {"log": [interrupt("first?"), interrupt("second?")]})


def sub():
    child = chain(Log, charge=note("charge"), confirm=ask("confirm")).compile()
    return chain(Log, before=note("before"), child=child, after=note("after"))


def fan():
    def work(state):
        answer = ":" + interrupt("b?") if state["item"] == "b" else ""
        return {"log": [state["item"] + answer]}

    return StateGraph(Log).add_node(work).add_conditional_edges(START, lambda state: [Send("work", {"item": i}) for i in "abc"], ["work"])


def join():
    builder = StateGraph(Log).add_node("quick", note("quick")).add_node("slow", note("slow")).add_node("review", ask("review"))
    builder.add_node("merge", note("merge")).add_node("last", note("last"), defer=True)
    builder.add_edge(START, "quick").add_edge(START, "slow").add_edge("slow", "review").add_edge("quick", "last")
    return builder.add_edge(["quick", "review"], "merge")


def fail():
    def boom(state):
        raise ValueError("fixture exploded")

    return chain(Log, boom=boom)


class Tier(enum.Enum):
    GOLD = "gold"


class Line(BaseModel):
    sku: str
    price: decimal.Decimal


class Order(BaseModel):
    id: uuid.UUID
    at: dt.datetime
    tier: Tier
    lines: list[Line]


@dataclass
class Point:
    x: int
    y: float


class Typed(TypedDict):
    order: Order
    misc: Any


def typed():
    order = Order(id=uuid.UUID(int=7), at=dt.datetime(2026, 1, 2, 3, 4, tzinfo=dt.UTC), tier=Tier.GOLD, lines=[Line(sku="a", price="1.10")])
    misc = {"point": Point(1, 2.5), "set": {1}, "bytes": b"\x00\xff", "day": dt.date(2026, 1, 2), "intkeys": {1: "a"}, "secret": SecretStr("not-a-real-secret")}
    return chain(Typed, make=lambda state: {"order": order, "misc": misc})


def extend(state, writes):
    return state + [item for write in writes for item in write]


class Delta(TypedDict):
    log: Annotated[list, DeltaChannel(extend, snapshot_frequency=4)]


def delta():
    return chain(Delta, step=lambda state: {"log": [f"step{len(state['log'])}"]})


ALL = {make.__name__: make for make in (chat, echo, approval, twice, sub, fan, join, fail, typed, delta)}

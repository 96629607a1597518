"""The graph that the benchmark's own server also serves: three nodes that each add to a list."""

import operator
from typing import Annotated, TypedDict

from langgraph.graph import END, START, StateGraph


class State(TypedDict):
    log: Annotated[list[str], operator.add]


# The nodes are async, since LangGraph would hand each plain function to a thread.
async def one(state: State) -> State:
    return {"log": ["one"]}


async def two(state: State) -> State:
    return {"log": ["two"]}


async def three(state: State) -> State:
    return {"log": ["three"]}


builder = StateGraph(State).add_sequence([one, two, three])
builder.add_edge(START, "one")
builder.add_edge("three", END)
steps = builder.compile()

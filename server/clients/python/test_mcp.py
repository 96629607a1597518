"""/mcp, through the official client."""

import asyncio

from mcp import Client
from mcp.types import ElicitResult


def call(url, tool, arguments, **options):
    async def connected():
        async with Client(f"{url}/mcp", **options) as client:
            return await client.call_tool(tool, arguments)

    return asyncio.run(connected())


def test_graphs_are_tools(url):
    async def listed():
        async with Client(f"{url}/mcp") as client:
            return await client.list_tools()

    tools = {tool.name: tool for tool in asyncio.run(listed()).tools}
    assert tools["agent"].description == "Reads and writes files."
    assert tools["steps"].input_schema["properties"]["topic"]["type"] == "string"


def test_conversation_goes_on(url):
    first = call(url, "agent", {"messages": "read"})
    assert first.content[0].text == "Tool said: hello notes"
    second = call(url, "agent", {"messages": "hi", "_thread_id": first.structured_content["_thread_id"]})
    assert len(second.structured_content["messages"]) == 6


def test_question_is_elicited(url):
    async def approve(_context, params):
        assert "write_file" in params.message
        return ElicitResult(action="accept", content={"approve": True})

    result = call(url, "agent", {"messages": "write"}, elicitation_callback=approve)
    assert result.content[0].text == "Tool said: wrote out.md"


def test_older_client_gets_a_question_as_a_result(url):
    asked = call(url, "approve", {"item": "x"}, mode="legacy").structured_content
    [question] = asked["_questions"]
    answer = {"_thread_id": asked["_thread_id"], "_answers": {question["id"]: "yes"}}
    assert call(url, "approve", answer, mode="legacy").structured_content["answer"] == "yes"


def test_failure_is_a_result(url):
    result = call(url, "fail", {})
    assert result.is_error
    assert "fixture exploded" in result.content[0].text

"""A2A, through the official client."""

import asyncio
from contextlib import asynccontextmanager
from uuid import uuid4

import httpx
import pytest
from a2a.client import A2ACardResolver, ClientConfig, ClientFactory
from a2a.types import CancelTaskRequest, GetTaskRequest, Message, Part, Role, SendMessageRequest, TaskState


@pytest.fixture(params=["1.0", "0.3"])
def connect(request, url):
    @asynccontextmanager
    async def connected(streaming):
        async with httpx.AsyncClient(timeout=60) as web:
            card = await A2ACardResolver(web, f"{url}/a2a/agent").get_agent_card()
            [chosen] = [i for i in card.supported_interfaces if i.protocol_version.startswith(request.param)]
            del card.supported_interfaces[:]
            card.supported_interfaces.append(chosen)
            yield ClientFactory(ClientConfig(httpx_client=web, streaming=streaming)).create(card)

    return connected


async def send(client, text, **about):
    message = Message(message_id=str(uuid4()), role=Role.ROLE_USER, parts=[Part(text=text)], **about)
    return [event async for event in client.send_message(SendMessageRequest(message=message))]


def test_stream_and_get(connect):
    async def check():
        async with connect(streaming=True) as client:
            first, *updates, last = await send(client, "hi")
            texts = [update.artifact_update.artifact.parts[0].text for update in updates]
            assert texts == ["You ", "said: ", "hi", "You said: hi"]
            assert last.status_update.status.state == TaskState.TASK_STATE_COMPLETED
            task = await client.get_task(GetTaskRequest(id=first.task.id))
            assert task.artifacts[0].parts[0].text == "You said: hi"

    asyncio.run(check())


def test_approval_is_required_input(connect):
    async def check():
        async with connect(streaming=False) as client:
            [asked] = await send(client, "write")
            assert asked.task.status.state == TaskState.TASK_STATE_INPUT_REQUIRED
            assert "write_file" in asked.task.status.message.parts[0].text
            [done] = await send(client, "yes", task_id=asked.task.id, context_id=asked.task.context_id)
            assert done.task.artifacts[0].parts[0].text == "Tool said: wrote out.md"

    asyncio.run(check())


def test_cancel(connect):
    async def check():
        async with connect(streaming=False) as client:
            [asked] = await send(client, "write")
            task = await client.cancel_task(CancelTaskRequest(id=asked.task.id))
            assert task.status.state == TaskState.TASK_STATE_CANCELED

    asyncio.run(check())

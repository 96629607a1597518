"""Connects the tests to the fixture graphs, which scripts/clients serves."""

import os
from collections.abc import Iterator

import pytest
from langgraph_sdk import get_sync_client
from langgraph_sdk.client import SyncLangGraphClient


@pytest.fixture(scope="session")
def url() -> str:
    return os.environ["SERVER_URL"]


@pytest.fixture(scope="session")
def client(url: str) -> Iterator[SyncLangGraphClient]:
    with get_sync_client(url=url, api_key=None, timeout=60) as connected:
        yield connected


@pytest.fixture
def thread(client: SyncLangGraphClient) -> str:
    return client.threads.create()["thread_id"]

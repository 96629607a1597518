"""The SDK's own reconnection, through a proxy that cuts responses short."""

import socket
import threading
from contextlib import contextmanager, suppress
from socketserver import BaseRequestHandler, ThreadingTCPServer
from urllib.parse import urlsplit

import pytest
from langgraph_sdk import get_sync_client

TICKS = 8
SLOW = {"label": "a", "ticks": TICKS}


def copy(source, sink):
    with suppress(OSError):  # either end may be cut
        while data := source.recv(1 << 16):
            sink.sendall(data)
        sink.shutdown(socket.SHUT_WR)


@contextmanager
def cutting(url, *marks):
    """Yield a client whose connection is cut right after each mark in turn."""
    server, left = urlsplit(url), list(marks)

    class Proxy(BaseRequestHandler):
        def handle(self):
            with socket.create_connection((server.hostname, server.port)) as upstream, suppress(OSError):
                threading.Thread(target=copy, args=(self.request, upstream), daemon=True).start()
                sent = b""
                while data := upstream.recv(1 << 16):
                    if left and (at := (sent + data).find(left[0])) >= 0:
                        self.request.sendall(data[: at + len(left.pop(0)) - len(sent)])
                        break
                    self.request.sendall(data)
                    sent += data
                self.request.shutdown(socket.SHUT_RDWR)

    with ThreadingTCPServer(("127.0.0.1", 0), Proxy) as proxy:
        proxy.daemon_threads = True
        threading.Thread(target=proxy.serve_forever, args=(0.05,)).start()
        try:
            with get_sync_client(url=f"http://127.0.0.1:{proxy.server_address[1]}", api_key=None, timeout=60) as client:
                yield client
        finally:
            proxy.shutdown()
    assert not left, "a cut was never made"


@pytest.mark.filterwarnings("ignore:Reconnecting without a Last-Event-ID")
@pytest.mark.parametrize(
    "marks",
    [[b"\r\n\r\n"], [b'{"tick":2', b'{"tick":5}\n'], [b"event: end"]],
    ids=["before the first event", "twice inside an event", "inside the last event"],
)
def test_stream_misses_and_repeats_nothing(url, client, thread, marks):
    with cutting(url, *marks) as cut:
        parts = list(cut.runs.stream(thread, "slow", input=SLOW, stream_mode=["custom", "updates"]))
    assert [part.event for part in parts] == ["metadata", "updates", *["custom"] * TICKS, "updates", "end"]
    assert [part.data["tick"] for part in parts if part.event == "custom"] == list(range(1, TICKS + 1))
    [run] = client.runs.list(thread)
    assert parts == list(client.runs.join_stream(thread, run["run_id"], last_event_id="-1"))


@pytest.mark.filterwarnings("ignore:Request failed, attempting reconnect")
def test_wait_does_not_run_twice(url, client, thread):
    with cutting(url, b"\r\n\r\n") as cut:
        assert cut.runs.wait(thread, "slow", input=SLOW)["log"] == ["a:begin", "a:done"]
    assert len(client.runs.list(thread)) == 1

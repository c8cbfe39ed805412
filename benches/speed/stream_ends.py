"""The two ends of a streamed execution: the target that sends, and the caller who follows the events."""

import base64
import hashlib
import http.client
import json
import re
import socket
from collections.abc import Callable
from dataclasses import dataclass

from support import TOKEN, Json, Server, check

# RFC 6455 fixes this text.
WEBSOCKET_GUID = b"258EAFA5-E914-47DA-95CA-C5AB0DC85B11"
FINAL_TEXT_FRAME = b"\x81"
TWO_BYTES_OF_LENGTH = 126


def event_stream_head(_request: bytes) -> bytes:
    return b"HTTP/1.1 200 OK\r\nContent-Type: text/event-stream\r\nConnection: close\r\n\r\n"


def event(text: str) -> bytes:
    return f"data: {text}\n\n".encode()


def websocket_head(request: bytes) -> bytes:
    [key] = re.findall(rb"(?i)sec-websocket-key: (\S+)", request)
    accept = base64.b64encode(hashlib.sha1(key + WEBSOCKET_GUID).digest())
    upgrade = b"HTTP/1.1 101 Switching Protocols\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
    return upgrade + b"Sec-WebSocket-Accept: " + accept + b"\r\n\r\n"


def text_frame(text: str) -> bytes:
    """For a text of under 64 KiB."""
    data = text.encode()
    if len(data) < TWO_BYTES_OF_LENGTH:
        return FINAL_TEXT_FRAME + bytes([len(data)]) + data
    return FINAL_TEXT_FRAME + bytes([TWO_BYTES_OF_LENGTH]) + len(data).to_bytes(2) + data


@dataclass
class Protocol:
    name: str
    scheme: str
    head: Callable[[bytes], bytes]
    wrap: Callable[[str], bytes]


PROTOCOLS = [
    Protocol("SSE", "http", event_stream_head, event),
    Protocol("WebSocket", "ws", websocket_head, text_frame),
]


class Target:
    """It has no thread: the benchmark writes each message itself, and so knows when it left."""

    def __init__(self, protocol: Protocol) -> None:
        self.protocol = protocol
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.listener.settimeout(60)
        self.url = f"{protocol.scheme}://127.0.0.1:{self.listener.getsockname()[1]}/"

    def accept(self) -> socket.socket:
        """The next connection, with its head sent."""
        connection, _ = self.listener.accept()
        connection.settimeout(60)
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)

        request = b""
        while not request.endswith(b"\r\n\r\n"):
            part = connection.recv(65_536)
            check(part, "the server hung up in the middle of its request")
            request += part
        connection.sendall(self.protocol.head(request))
        return connection

    def close(self) -> None:
        self.listener.close()


class Caller:
    """Executes a request, and reads its events only when asked to."""

    def __init__(self, server: Server, request: str) -> None:
        headers = {"Authorization": f"Bearer {TOKEN}", "Content-Type": "application/json"}
        headers["Accept"] = "text/event-stream"
        self.connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=60)
        self.connection.request("POST", f"/api/v1/requests/{request}/execute", b"{}", headers)
        self.events = self.connection.getresponse()
        check(self.events.status == 200, f"an execution was refused with {self.events.status}")
        self.execution = self.next("started")["id"]

    def next(self, name: str) -> Json:
        """The data of the next event, which must have this name."""
        while not (line := self.events.readline()).startswith(b"event: "):
            check(line, f"the events ended before `{name}`")
        data = self.events.readline().removeprefix(b"data: ")
        check(line == f"event: {name}\n".encode(), f"expected `{name}`, and got {line!r} with {data[:300]!r}")
        return json.loads(data)

    def close(self) -> None:
        self.connection.close()

"""Targets that hang, drip, reset, never end or lie about their length."""

import gzip
import itertools
import random
import socket
import struct
import time
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Literal

from support import Failure, Server, Visit, check, mock, scratch, wait_for

LIMIT = 256 << 10
SECRET = "fake-token-for-bad-targets"
OK = b"HTTP/1.1 200 OK\r\n"
CHUNKED = OK + b"Transfer-Encoding: chunked\r\n\r\n"


@dataclass
class Target:
    #: An error's code, `truncated`, or `body:` and the body. Alternatives are split by `|`.
    expected: str
    start: bytes = b""
    #: Sent after `start` again and again, `pause` seconds apart.
    forever: bytes = b""
    pause: float = 0
    #: `wait` keeps the connection until the server closes it.
    then: Literal["wait", "close", "reset"] = "wait"


def sized(length: int, more: bytes = b"") -> bytes:
    return OK + more + b"Content-Length: %d\r\n\r\n" % length


def catalogue(chance: random.Random) -> dict[str, Target]:
    bomb, zipped = gzip.compress(bytes(64 << 20)), b"Content-Encoding: gzip\r\n"
    cut = gzip.compress(chance.randbytes(4000))[: chance.randrange(20, 3000)]
    # A reply that breaks off in the middle of the secret must not leave its first half behind.
    half = SECRET[:-4].encode()
    loop = b"HTTP/1.1 302 Found\r\nLocation: redirects-forever\r\nConnection: close\r\n\r\n"
    return {
        "hangs": Target("timeout"),
        "hangs-in-headers": Target("timeout", OK + b"X-Echo: " + half),
        "hangs-in-body": Target("timeout", sized(100) + half),
        "drips-headers": Target("timeout", OK + b"X-Drip: ", b"a", pause=0.1),
        "drips-body": Target("timeout", sized(100_000), b"a", pause=0.1),
        "drips-chunks": Target("timeout", CHUNKED, b"1\r\na\r\n", pause=0.1),
        "closes-at-once": Target("protocol", then="close"),
        "resets-at-once": Target("protocol", then="reset"),
        "resets-in-headers": Target("protocol", OK + b"X-Echo: " + half, then="reset"),
        "resets-in-body": Target("protocol", sized(100) + half, then="reset"),
        "endless-body": Target("truncated", OK + b"\r\n", b"a" * 8192),
        "endless-chunks": Target("truncated", CHUNKED, b"2000\r\n" + b"a" * 8192 + b"\r\n"),
        "endless-gzip": Target("truncated", OK + zipped + b"\r\n", gzip.compress(b"a" * 8192)),
        "endless-empty-gzip": Target("timeout", OK + zipped + b"\r\n", gzip.compress(b"") * 400),
        "endless-header": Target("protocol", OK + b"X-Long: ", b"a" * 8192),
        "endless-headers": Target("protocol", OK, b"X-More: a\r\n" * 100),
        "endless-continues": Target("timeout|protocol", b"", b"HTTP/1.1 100 Continue\r\n\r\n" * 100, pause=0.01),
        "endless-trailers": Target("protocol", CHUNKED + b"0\r\n", b"X-More: a\r\n" * 100),
        "redirects-forever": Target("too_many_redirects", loop, then="close"),
        "gzip-bomb": Target("truncated", sized(len(bomb), zipped) + bomb, then="close"),
        "gzip-cut-short": Target("protocol", sized(len(cut), zipped) + cut, then="close"),
        "shorter-than-it-says": Target("protocol", sized(100) + half, then="close"),
        "longer-than-it-says": Target("body:abc", sized(3) + b"abc" + sized(6) + b"forged", then="close"),
        "claims-an-exabyte": Target("protocol", sized(1 << 60) + b"abc", then="close"),
        "negative-length": Target("protocol", sized(-1) + b"abc", then="close"),
        "two-lengths": Target("protocol", sized(3, b"Content-Length: 5\r\n") + b"abcde", then="close"),
        "lying-chunk": Target("protocol", CHUNKED + b"ffff\r\nabc", then="close"),
        "not-http": Target("protocol", b"\0" + chance.randbytes(500), then="close"),
    }


def act(visit: Visit, target: Target) -> None:
    visit.close_connection = True
    pieces: Iterable[bytes] = itertools.repeat(target.forever) if target.forever else []
    for piece in itertools.chain([target.start], pieces):
        visit.wfile.write(piece)
        time.sleep(target.pause)
    if target.then == "wait":
        visit.rfile.read()
    elif target.then == "reset":
        visit.connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
        # The socket closes only once its file has.
        visit.rfile.close()
        visit.connection.close()


def attempt(server: Server, project: str, url: str, target: Target) -> None:
    settings = {"timeoutMs": 2_000 if "timeout" in target.expected else 60_000}
    request = server.create(f"projects/{project}/requests", name="bad", url=url, settings=settings)
    reply = server.execute(request)
    for execution in [reply, server.get(f"executions/{reply['id']}")]:
        response, error = execution["response"], execution["error"]
        seen = error["code"] if error else "truncated" if response["truncated"] else f"body:{response['body'][:20]}"
        check(seen in target.expected.split("|"), f"expected {target.expected}, got {seen} ({error})")
        check(execution["outcome"] == ("failed" if error else "completed"), f"the outcome is {execution['outcome']}")
        check(error or len(response["body"]) <= LIMIT * 4 // 3 + 4, "more than the limit was kept")
        check(SECRET[:12] not in str(execution), "a part of the secret is shown")


def misbehave(chance: random.Random) -> str:
    """targets that hang, drip, reset, never end or lie about their length"""
    targets, busy = catalogue(chance), set()

    def handle(visit: Visit) -> None:
        busy.add(visit)
        try:
            act(visit, targets[visit.path[1:]])
        finally:
            busy.remove(visit)

    with scratch() as data, mock(handle) as bad, mock() as good, Server(data, "--max-response", str(LIMIT)) as server:
        _, project = server.project("targets")
        server.variable(project, "token", SECRET, secret=True)
        server.call("PATCH", f"projects/{project}", {"auth": {"type": "bearer", "token": "{{token}}"}})
        names = chance.sample(sorted(targets), len(targets))
        with ThreadPoolExecutor(4) as pool:
            tries = {name: pool.submit(attempt, server, project, f"{bad}/{name}", targets[name]) for name in names}
        if problems := [f"\n  {name}: {it.exception()}" for name, it in sorted(tries.items()) if it.exception()]:
            raise Failure("".join(problems))
        wait_for("the server to close its connections to the targets", lambda: not busy)
        attempt(server, project, good, Target("body:{}"))
    return f"{len(targets)} bad targets each ended as they should, were stored, and left no connection open"

"""The API that the tools call: it echoes a secret in many forms, issues a token, and redirects to a second origin."""

import base64
import gzip
import html
import json
import socket
from collections.abc import Iterator
from contextlib import contextmanager
from urllib.parse import quote, urlsplit

from leak.cases import Case
from leak.search import holds, new_secret
from support import Visit, check, mock

TEXT = {"Content-Type": "text/plain"}


class Target:
    def __init__(self) -> None:
        self.key, self.issued = new_secret(), new_secret()
        self.base = self.other = self.closed = ""
        #: What each origin was sent, and what the first one echoed.
        self.received = self.elsewhere = self.echoed = b""

    def secrets(self) -> list[str]:
        return [self.key, self.issued]

    def first(self, visit: Visit) -> None:
        self.received += whole(visit)
        key = visit.headers.get("X-Data", "")
        as_json = json.dumps({"echo": key}).replace("/", "\\/").replace("<", "\\u003c")
        echoes: dict[str, tuple[bytes, int, dict[str, str]]] = {
            "/raw": (f"You sent {key}.".encode(), 200, TEXT),
            "/json": (as_json.encode(), 200, {}),
            "/html": (f"<p>You sent {html.escape(key)}.</p>".encode(), 200, {"Content-Type": "text/html"}),
            "/base64": (b'{"echo": "%s"}' % base64.b64encode(f"sent {key}.".encode()), 200, {}),
            "/gzip": (gzip.compress(f"You sent {key}.".encode()), 200, TEXT | {"Content-Encoding": "gzip"}),
            "/header": (b"{}", 200, {"X-Echo": key}),
            "/redirect": (b"", 302, {"Location": f"/quiet?echo={quote(key, safe='')}"}),
            "/login": (json.dumps({"issued": self.issued}).encode(), 200, {}),
        }
        path = urlsplit(visit.path).path
        if path in echoes:
            body, status, headers = echoes[path]
            self.echoed = body + str(headers).encode()
            visit.answer(body, status, headers)
        elif path == "/elsewhere":
            visit.answer(b"", 302, {"Location": f"{self.other}/quiet"})
        else:
            visit.answer()

    def second(self, visit: Visit) -> None:
        self.elsewhere += whole(visit)
        visit.answer()

    def check_reached(self, case: Case) -> None:
        """A tool that sent nothing leaks nothing. This also shows that the search finds each form."""
        check(holds(self.received, self.secrets()) == case.connects, "the secret did not reach the API")
        check(not self.echoed or holds(self.echoed, self.secrets()), "the search misses what the API echoed")
        check(b"GET /elsewhere" not in self.received or self.elsewhere, "the redirect was not followed")
        check(b"GET /redirect" not in self.received or b"GET /quiet" in self.received, "the redirect was not followed")


def whole(visit: Visit) -> bytes:
    body = visit.rfile.read(int(visit.headers.get("Content-Length", 0)))
    return f"{visit.requestline}\n{visit.headers}".encode() + body


@contextmanager
def targets() -> Iterator[Target]:
    target = Target()
    # A port that is bound and not listening refuses connections, and is nobody else's.
    with mock(target.first) as target.base, mock(target.second) as target.other, socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        target.closed = f"http://127.0.0.1:{closed.getsockname()[1]}"
        yield target

"""What the benchmarks, the leak table and the fault scripts share: a server, its API, a mock and other programs."""

import base64
import http.client
import json
import os
import re
import shutil
import socket
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any, Self, TypeVar

Json = Any
T = TypeVar("T")

ROOT = Path(__file__).resolve().parent.parent
TOKEN = "fake-administrator-token"
MASTER_KEY = base64.b64encode(b"a fake master key, 32 bytes long").decode()
POSTMAN_SCHEMA = "https://schema.getpostman.com/json/collection/v2.1.0/collection.json"
INSTALL = {
    "bru": "npm install -g @usebruno/cli",
    "hurl": "cargo install --locked hurl@8.0.1",
    "initdb": "apt install postgresql, and add /usr/lib/postgresql/*/bin to PATH",
    "ip": "apt install iproute2, and add /usr/sbin to PATH",
    "mitmdump": "pip install mitmproxy",
    "newman": "npm install -g newman",
    "nginx": "apt install nginx-light, and add /usr/sbin to PATH",
    "openssl": "apt install openssl",
    "pgbouncer": "apt install pgbouncer, and add /usr/sbin to PATH",
    "promtool": "apt install prometheus",
    "schemathesis": "pip install schemathesis",
    "strace": "apt install strace",
    "unshare": "apt install util-linux",
    "wrk": "apt install wrk",
}


class Failure(Exception):
    """A check did not hold, or could not be made."""


def check(holds: object, otherwise: str) -> None:
    if not holds:
        raise Failure(otherwise)


def binary() -> str:
    path = Path(os.environ.get("HUSHPOST_BIN") or ROOT / "target/release/hushpost").resolve()
    check(path.is_file(), f"{path} is missing. Run `cargo build --release`, or set HUSHPOST_BIN.")
    return str(path)


def program(name: str) -> str:
    path = shutil.which(name)
    if path is None:
        raise Failure(f"{name} is not on PATH. To install it: {INSTALL[name]}")
    return path


def version(command: str) -> str:
    said = subprocess.run([command, "--version"], capture_output=True, text=True, check=True).stdout
    return str(re.findall(r"\d+\.\d+\.\d+", said)[0])


def environment(**added: str) -> dict[str, str]:
    """Ours, without the settings that would send a child to a real server or through a proxy."""
    foreign = re.compile(r"HUSHPOST_.*|HURL_.*|.*_PROXY|RUST_LOG", re.IGNORECASE)
    return {name: value for name, value in os.environ.items() if not foreign.fullmatch(name)} | added


@contextmanager
def scratch() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="hushpost-") as directory:
        yield Path(directory)


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


def wait_for(what: str, probe: Callable[[], T | None], seconds: float = 60) -> T:
    """Returns the first true result. The limit only ends a hang, and is no measure of speed."""
    deadline = time.monotonic() + seconds
    while not (result := probe()):
        check(time.monotonic() < deadline, f"gave up after {seconds} s of waiting for {what}")
        time.sleep(0.02)
    return result


@dataclass
class Reply:
    status: int
    content_type: str
    body: bytes
    seconds: float
    retry_after: str | None

    def json(self) -> Json:
        return json.loads(self.body) if self.body else None

    def __str__(self) -> str:
        return f"{self.status} {self.body[:300].decode(errors='replace')}"


class Refused(Failure):
    def __init__(self, call: str, reply: Reply) -> None:
        super().__init__(f"{call} answered {reply}")
        self.reply = reply


@dataclass
class Api:
    """A client, by default the administrator's. A path is under /api/v1 unless it starts with a slash."""

    port: int
    token: str = TOKEN

    def send(self, method: str, path: str, body: Json = None) -> Reply:
        data = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
        headers = {
            "Authorization": f"Bearer {self.token}",
            "Content-Type": "application/json",
            "Accept": "application/json, text/event-stream" if path == "/mcp" else "*/*",
        }
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=180)
        try:
            start = time.perf_counter()
            connection.request(method, path if path.startswith("/") else f"/api/v1/{path}", data, headers)
            response = connection.getresponse()
            content = response.read()
            return Reply(
                status=response.status,
                content_type=response.getheader("Content-Type", ""),
                body=content,
                seconds=time.perf_counter() - start,
                retry_after=response.getheader("Retry-After"),
            )
        finally:
            connection.close()

    def timed(self, method: str, path: str, body: Json = None) -> Reply:
        """A call that must succeed."""
        reply = self.send(method, path, body)
        if reply.status >= 300:
            raise Refused(f"{method} {path}", reply)
        return reply

    def call(self, method: str, path: str, body: Json = None) -> Json:
        return self.timed(method, path, body).json()

    def get(self, path: str) -> Json:
        return self.call("GET", path)

    def create(self, path: str, /, **fields: Json) -> str:
        return str(self.call("POST", path, fields)["id"])

    def items(self, path: str) -> list[Json]:
        return list(self.get(path)["items"])

    def pages(self, path: str) -> Iterator[Json]:
        """Every item of a list that takes a cursor."""
        cursor = ""
        while True:
            page = self.get(f"{path}?limit=1000{cursor}")
            yield from page["items"]
            if not page.get("nextCursor"):
                return
            cursor = f"&cursor={page['nextCursor']}"

    def project(self, name: str) -> tuple[str, str]:
        """A workspace and a project in it, both of that name."""
        workspace = self.create("workspaces", name=name)
        return workspace, self.create(f"workspaces/{workspace}/projects", name=name)

    def variable(self, scope: str, name: str, value: str, secret: bool = False) -> str:
        return self.create(f"scopes/{scope}/variables", name=name, value=value, secret=secret)

    def execute(self, request: str, /, **call: Json) -> Json:
        return self.call("POST", f"requests/{request}/execute", call)

    def progress(self, run: str) -> Iterator[Json]:
        """A run's state, again and again until it ends."""
        deadline = time.monotonic() + 300
        while (found := self.get(f"runs/{run}"))["status"] == "running":
            yield found
            check(time.monotonic() < deadline, "a run did not end in 300 s")
            time.sleep(0.03)
        yield found

    def finished(self, run: str) -> Json:
        return list(self.progress(run))[-1]


class Server(Api):
    """`hushpost serve` on loopback. It can be started again, on another port."""

    def __init__(self, data: Path, *flags: str, **settings: str) -> None:
        self.database = data / "hushpost.db"
        self.command = [binary(), "serve", "--listen", "127.0.0.1:0", "--data-dir", str(data), "--rate-limit", "0"]
        self.command += flags
        self.settings = environment(HUSHPOST_ADMIN_TOKEN=TOKEN, **settings)
        self.log: list[str] = []

    def spawn(self) -> None:
        # Python ignores SIGXFSZ. Passing that on makes a limit on file size a failed write, as a full disk is.
        self.process = subprocess.Popen(
            self.command, env=self.settings, stderr=subprocess.PIPE, errors="replace", restore_signals=False
        )
        self.reader = threading.Thread(target=self.log.extend, args=[self.process.stderr], daemon=True)
        self.reader.start()

    def start(self) -> None:
        earlier = len(self.log)
        self.spawn()

        def announced() -> re.Match[str] | None:
            if self.process.poll() is not None:
                self.reader.join(5)
                raise Failure(f"the server did not start: {''.join(self.log[earlier:]).strip()}")
            return re.search(r"listening on http://127\.0\.0\.1:(\d+)", "".join(self.log[earlier:]))

        self.port = int(wait_for("the server to listen", announced)[1])

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()
        self.reader.join(5)

    def logged(self, part: str) -> bool:
        return any(part in line for line in self.log)

    def client(self, **added: str) -> dict[str, str]:
        """The environment for a command that talks to this server."""
        return environment(HUSHPOST_URL=f"http://127.0.0.1:{self.port}", HUSHPOST_TOKEN=TOKEN, **added)

    def __enter__(self) -> Self:
        try:
            self.start()
        except BaseException:
            self.kill()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        self.kill()
        panics = [line for line in self.log if "internal error" in line]
        check(not panics, f"the server panicked: {''.join(panics[:3]).strip()}")


class Visit(BaseHTTPRequestHandler):
    """One request to a mock."""

    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def answer(self, body: bytes = b"{}", status: int = 200, headers: dict[str, str] | None = None) -> None:
        self.send_response(status)
        usual = {"Content-Type": "application/json", "Content-Length": str(len(body))}
        for name, value in (usual | (headers or {})).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, format: str, *args: object) -> None:
        pass


@contextmanager
def mock(handle: Callable[[Visit], None] = Visit.answer) -> Iterator[str]:
    """Serves `handle` on loopback, and gives its URL."""

    class Handler(Visit):
        def do_GET(self) -> None:
            handle(self)

        do_POST = do_GET

    class Listener(ThreadingHTTPServer):
        request_queue_size = 1024

        def handle_error(self, request: Any, client_address: Any) -> None:
            # Clients are meant to hang up here.
            if not isinstance(sys.exception(), OSError):
                super().handle_error(request, client_address)

    with Listener(("127.0.0.1", 0), Handler) as listener:
        threading.Thread(target=listener.serve_forever, args=[0.1], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{listener.server_port}"
        finally:
            listener.shutdown()

"""The target of every benchmark. Its log shows whether each request arrived."""

import json
import random
import socket
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from support import check, environment, free_port, program, wait_for

BODY = json.dumps({"id": 1, "name": "item", "notes": "lorem ipsum " * 100}, separators=(",", ":"))[:1022] + '"}'
CONFIGURATION = """
daemon off;
master_process off;
pid nginx.pid;
events {{ worker_connections 1024; }}
http {{
    log_format arrival '$status $request_uri $http_authorization';
    access_log access.log arrival;
    client_body_temp_path temp; proxy_temp_path temp; fastcgi_temp_path temp; uwsgi_temp_path temp; scgi_temp_path temp;
    default_type application/json;
    types {{ application/octet-stream bin; }}
    client_max_body_size 0;
    keepalive_requests 10000000;
    server {{
        listen 127.0.0.1:{port};
        location / {{ return 200 '{body}'; }}
        location /files/ {{ root .; sendfile on; error_page 405 =200 $uri; }}
    }}
}}
"""


class Nginx:
    def __init__(self, directory: Path, port: int) -> None:
        self.url = f"http://127.0.0.1:{port}"
        self.files = directory / "files"
        self.log = directory / "access.log"

    def file(self, size: int) -> str:
        """The path at which it serves that many bytes of JSON lines."""
        self.files.mkdir(exist_ok=True)
        with (self.files / str(size)).open("w") as file:
            file.writelines(f"{BODY}\n" for _ in range(size // len(BODY) + 1))
            file.truncate(size)
        return f"/files/{size}"

    def random_file(self, size: int) -> str:
        """The path at which it serves that many random bytes, which are the same each time."""
        self.files.mkdir(exist_ok=True)
        generator = random.Random(0)
        with (self.files / f"{size}.bin").open("wb") as file:
            while file.tell() < size:
                file.write(generator.randbytes(1 << 20))
            file.truncate(size)
        return f"/files/{size}.bin"

    def serve(self, name: str, text: str) -> str:
        """The path at which it serves the text."""
        self.files.mkdir(exist_ok=True)
        (self.files / name).write_text(text)
        return f"/files/{name}"

    def remove(self, path: str) -> None:
        (self.files / path.removeprefix("/files/")).unlink()

    def forget(self) -> None:
        self.log.write_text("")

    def arrivals(self) -> list[str]:
        """`STATUS PATH AUTHORIZATION` for each request since `forget`."""
        return self.log.read_text().splitlines()

    @contextmanager
    def expecting(self, lines: list[str]) -> Iterator[None]:
        self.forget()
        yield
        # A line is written after its response is sent.
        wait_for(f"{len(lines)} requests in nginx's log", lambda: len(self.arrivals()) >= len(lines), 5)
        found = self.arrivals()
        check(
            sorted(found) == sorted(lines),
            f"nginx logged {len(found)} requests, which are not those expected: {found[:2]}",
        )


@contextmanager
def listening(command: list[str], port: int, directory: Path) -> Iterator[None]:
    """Runs a program that listens on that port of loopback."""
    name = Path(command[0]).name

    def listens() -> bool:
        check(process.poll() is None, f"{name} did not start")
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    with subprocess.Popen(command, cwd=directory, env=environment()) as process:
        try:
            wait_for(f"{name} to listen", listens)
            yield
        finally:
            process.terminate()


def nginx_command(directory: Path, configuration: str) -> list[str]:
    (directory / "nginx.conf").write_text(configuration)
    return [program("nginx"), "-p", str(directory), "-c", "nginx.conf", "-e", "stderr"]


@contextmanager
def nginx(directory: Path) -> Iterator[Nginx]:
    port = free_port()
    with listening(nginx_command(directory, CONFIGURATION.format(port=port, body=BODY)), port, directory):
        yield Nginx(directory, port)

"""A network namespace with only loopback, and a name server in it that tells of each lookup."""

import os
import socket
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from socketserver import DatagramRequestHandler, UDPServer

from support import ROOT, check, program, scratch

#: They stand over those of /etc, and only inside the namespace.
RESOLVER_FILES = {"resolv.conf": "nameserver 127.0.0.1\n", "nsswitch.conf": "hosts: files dns\n"}
DNS_HEADER_LENGTH = 12
#: The flags of a reply that says there is no such name.
NO_SUCH_NAME = b"\x81\x83"


def run_isolated(script: str, *arguments: str) -> str:
    """Runs a Python file in the namespace, and gives what it prints."""
    steps = [f"{program('ip')} link set lo up"]
    steps += [f'mount --bind "$FILES/{name}" /etc/{name}' for name in RESOLVER_FILES]
    steps += ['exec "$@"']
    unshare = [program("unshare"), "--map-root-user", "--net", "--mount"]
    settings = os.environ | {"PYTHONPATH": str(ROOT / "benches"), "PYTHONDONTWRITEBYTECODE": "1"}

    with scratch() as directory:
        for name, text in RESOLVER_FILES.items():
            (directory / name).write_text(text)
        settings["FILES"] = str(directory)
        command = [*unshare, "sh", "-ec", "\n".join(steps), "sh", sys.executable, script, *arguments]
        done = subprocess.run(command, env=settings, capture_output=True, text=True, check=False)

    check(done.returncode == 0, done.stderr.strip())
    return done.stdout.strip()


@contextmanager
def no_lookups() -> Iterator[None]:
    """Fails if any process of the namespace looks a name up meanwhile."""
    routes = Path("/proc/net/route").read_text().splitlines()[1:]
    check(not routes, "this must run in a network namespace with only loopback")

    with name_server() as names:
        with suppress(socket.gaierror):
            socket.getaddrinfo("probe.invalid.", None)
        check("probe.invalid" in names, "lookups pass by the namespace's name server, perhaps through nscd")
        names.clear()

        try:
            yield
        finally:
            check(not names, f"these names were looked up: {sorted(set(names))[:10]}")


@contextmanager
def name_server() -> Iterator[list[str]]:
    """It knows no name, and gives the list of those that it is asked for."""
    names: list[str] = []

    class Handler(DatagramRequestHandler):
        def handle(self) -> None:
            query = self.rfile.read()
            names.append(name_in(query))
            self.wfile.write(query[:2] + NO_SUCH_NAME + query[4:])

    with UDPServer(("127.0.0.1", 53), Handler) as listener:
        threading.Thread(target=listener.serve_forever, args=[0.1], daemon=True).start()
        try:
            yield names
        finally:
            listener.shutdown()


def name_in(query: bytes) -> str:
    labels = []
    rest = query[DNS_HEADER_LENGTH:]
    while length := rest[0]:
        labels.append(rest[1 : 1 + length].decode(errors="replace"))
        rest = rest[1 + length :]
    return ".".join(labels)

"""More connections, more memory and larger files than a server has room for."""

import base64
import random
import resource
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

from outage import PATIENT, check_unavailable
from support import TOKEN, Server, Visit, check, mock, scratch, wait_for

OPEN_FILES = 1_024
CONNECTIONS = 1_030
HALF_SENT = [
    b"",
    b"GET /healthz HTTP/1.1\r\nHost: 127.0.0.1\r\n",
    b"POST /api/v1/workspaces HTTP/1.1\r\nHost: 127.0.0.1\r\nAuthorization: Bearer %s\r\nContent-Length: 99\r\n\r\n{"
    % TOKEN.encode(),
]


def server_with_few_files(server: Server, hard_limit: int) -> Server:
    server.command = ["prlimit", f"--nofile={OPEN_FILES}:{hard_limit}", *server.command]
    return server


def open_silent_connections(server: Server, stack: ExitStack, chance: random.Random) -> list[socket.socket]:
    _, hard_limit = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (hard_limit, hard_limit))

    connections = []
    for _ in range(CONNECTIONS):
        connection = stack.enter_context(socket.create_connection(("127.0.0.1", server.port), timeout=120))
        connection.sendall(chance.choice(HALF_SENT))
        connections.append(connection)
    return connections


def silent_connections(chance: random.Random) -> str:
    """1,030 idle or half-sent connections, with a limit of 1,024 open files that can be raised, and one that cannot"""
    with scratch() as data, server_with_few_files(Server(data), 4_096) as server, ExitStack() as stack:
        open_silent_connections(server, stack, chance)
        server.get("/healthz")
        check(not server.logged("too many connections"), "the limit on open files was not raised")

    with scratch() as data, server_with_few_files(Server(data), OPEN_FILES) as server, ExitStack() as stack:
        connections = open_silent_connections(server, stack, chance)
        server.get("/healthz")
        for connection in connections:
            # It ends only when the server closes the connection.
            connection.makefile("rb").read()
        check(server.logged("too many connections"), "the log does not say that connections had to wait")
        check(server.logged("sent no request in time"), "the log does not say that connections were closed")
    return "a raised limit had room for them; at a fixed one all were closed, a call was answered, and the log says so"


def full_budget(chance: random.Random) -> str:
    """an upload waits for memory that a stalled reply holds, and is refused"""
    released = threading.Event()

    def stall(visit: Visit) -> None:
        visit.wfile.write(b"HTTP/1.1 200 OK\r\nContent-Length: %d\r\n\r\n" % (4 << 20) + bytes(1 << 20))
        released.wait()
        visit.wfile.write(bytes(3 << 20))

    with scratch() as data, mock(stall) as url, Server(data, "--memory-budget", "8MiB") as server:
        _, project = server.project("budget")
        request = server.create(f"projects/{project}/requests", name="stalled", url=url, settings=PATIENT)
        uploads, file = f"projects/{project}/uploads?name=large", chance.randbytes(4 << 20)

        with ThreadPoolExecutor() as pool:
            try:
                execution = pool.submit(server.execute, request)
                wait_for("a reservation", lambda: b"reserved_bytes 0\n" not in server.send("GET", "/metrics").body)
                refusal = server.send("POST", uploads, file)
            finally:
                released.set()
            check(not execution.result()["error"], "the stalled execution failed")

        check_unavailable("the upload", refusal, "memory")
        check(refusal.retry_after, "the refusal has no Retry-After")
        server.call("POST", uploads, file)
    return f"503 with Retry-After after {refusal.seconds:.0f} s, and 201 once the memory was free"


def large_export(chance: random.Random) -> str:
    """a project with four uploads of 13 MiB is exported and imported again"""
    files = [chance.randbytes(13 << 20) for _ in range(4)]
    with scratch() as data, Server(data) as server:
        workspace, project = server.project("uploads")
        for number, file in enumerate(files):
            server.call("POST", f"projects/{project}/uploads?name={number}.bin", file)

        export = server.timed("GET", f"projects/{project}/export").body
        copy = server.call("POST", f"workspaces/{workspace}/import", export)["projectId"]

        uploads = server.get(f"projects/{copy}/export")["uploads"]
        contents = [base64.b64decode("".join(upload["base64"])) for upload in uploads]
        check(sorted(contents) == sorted(files), "an upload did not come back whole")
    return f"a file of {len(export) >> 20} MiB came back whole"

"""Clients that hang up, and calls made beside many slow ones."""

import random
import socket
import struct
import time
from concurrent.futures import ThreadPoolExecutor

from copies import Original
from outage import PATIENT, gate
from support import TOKEN, Server, check, mock, scratch, wait_for


def post(server: Server, path: str, body: bytes, length: int | None = None) -> socket.socket:
    """Sends a call and reads nothing."""
    connection = socket.create_connection(("127.0.0.1", server.port))
    head = f"POST /api/v1/{path} HTTP/1.1\r\nHost: 127.0.0.1\r\nAuthorization: Bearer {TOKEN}\r\n"
    connection.sendall(f"{head}Content-Length: {length or len(body)}\r\n\r\n".encode() + body)
    return connection


def drop(connection: socket.socket, chance: random.Random) -> None:
    """Closes it, half of the time with a reset."""
    connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", chance.randrange(2), 0))
    connection.close()


def hang_up(chance: random.Random) -> str:
    """clients that hang up during an execution, a body or a transaction"""
    with scratch() as data, Server(data) as server, gate() as held:
        _, project = server.project("hang-up")
        captures = [{"name": "status", "from": "status"}]
        request = server.create(
            f"projects/{project}/requests", name="held", url=held.url, captures=captures, settings=PATIENT
        )
        connections = [post(server, f"requests/{request}/execute", b"{}") for _ in range(20)]
        held.wait_for(len(connections))
        for connection in connections:
            drop(connection, chance)
        # Time for the server to notice, before the target answers.
        time.sleep(0.5)
        held.opened.set()
        history = f"requests/{request}/executions"
        wait_for("the history of clients that left", lambda: len(server.items(history)) == len(connections))
        check(all(it["outcome"] == "completed" for it in server.items(history)), "a hang-up cancelled an execution")
        check(server.items(f"projects/{project}/outputs"), "a hang-up lost the execution's output")

        whole = b'{"name": "cut short"}'
        for _ in range(20):
            drop(post(server, "workspaces", whole[: chance.randint(1, len(whole))], len(whole) + 1), chance)

        original = Original(server)
        duplicate = f"projects/{original.project}/duplicate"
        usual = server.send("POST", duplicate, {}).seconds
        for _ in range(40):
            connection = post(server, duplicate, b"{}")
            time.sleep(chance.uniform(0, usual))
            drop(connection, chance)
        # It fails if an abandoned transaction kept the writer.
        server.create(duplicate)
        copies = original.copies(server)
        for copy in copies:
            original.check_copy(server, copy)
        check(all(it["name"] != "cut short" for it in server.items("workspaces")), "a body cut short was acted on")
    return f"20 executions were stored, 20 cut bodies ignored, and 40 duplications left {len(copies) - 2} copies, all whole"


def many_slow_targets(chance: random.Random) -> str:
    """other calls are answered while 500 executions and runs wait for their targets"""
    return beside(500, {}, chance)


def many_slow_scripts(chance: random.Random) -> str:
    """the same beside 100 that each have a pre-request script"""
    return beside(100, {"pre": "pm.variables.set('a', 1);"}, chance)


def beside(count: int, scripts: dict[str, str], chance: random.Random) -> str:
    with scratch() as data, mock() as quick, Server(data) as server, ThreadPoolExecutor(count) as pool, gate() as held:
        _, project = server.project("slow")
        requests, runs = f"projects/{project}/requests", f"projects/{project}/runs"
        slow = server.create(requests, name="slow", url=held.url, settings=PATIENT, scripts=scripts)
        plain = server.create(requests, name="quick", url=quick)
        test = {"post": "pm.test('ok', () => pm.response.to.have.status(200));"}
        scripted = server.create(requests, name="quick, scripted", url=quick, scripts=test)
        running = [server.create(runs, only=[slow]) for _ in range(chance.randint(10, 20))]
        waiting = [pool.submit(server.execute, slow) for _ in range(count - len(running))]
        wait_for("the slow calls", lambda: len(held.arrived) == count or any(it.done() for it in waiting), 300)

        # Nothing is timed: the gate stays shut until these have been answered.
        server.get("/healthz")
        server.variable(project, "written", "meanwhile")
        check(server.call("POST", f"requests/{plain}/preview", {})["ready"], "a preview is not ready")
        for request in [plain, scripted]:
            error = server.execute(request)["error"]
            check(not error, f"beside {len(held.arrived)} slow requests, a quick one failed: {error}")
        run = server.create(runs, only=[plain, scripted])
        check(server.finished(run)["status"] == "passed", "a quick run failed")
        early = [it.result()["error"] for it in waiting if it.done()]
        check(not early, f"{len(early)} slow executions ended before their target answered, such as {early[:1]}")

        held.opened.set()
        errors = [it.result()["error"] for it in waiting if it.result()["error"]]
        check(not errors, f"{len(errors)} slow executions failed, such as {errors[:1]}")
        check(all(server.finished(run)["status"] == "passed" for run in running), "a slow run failed")
    return f"reads, writes, executions, scripts and runs were answered while {count} requests waited"

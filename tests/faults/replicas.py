"""PostgreSQL stops and starts under two replicas."""

import os
import random
import shutil
import signal
import subprocess
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, Self

from ledger import Ledger
from outage import InFlight, check_unavailable, gate
from support import MASTER_KEY, Refused, Server, check, free_port, mock, program, scratch, wait_for

PASSWORD = "fake-database-password"
STOPS = {"an orderly stop": signal.SIGINT, "a crash": signal.SIGQUIT}


class Postgres:
    """A cluster of its own, on loopback."""

    def __init__(self, data: Path) -> None:
        self.data, self.port = data, free_port()
        self.programs = Path(program("initdb")).resolve().parent
        self.url = f"postgres://hushpost:{PASSWORD}@127.0.0.1:{self.port}/postgres"
        self.how: dict[str, Any] = {"cwd": data, "stdout": subprocess.DEVNULL}
        if os.geteuid() == 0:
            # PostgreSQL does not run as root.
            shutil.chown(data, "nobody")
            self.how["user"] = "nobody"
        subprocess.run([self.programs / "initdb", "-NU", "hushpost", "-A", "trust", data], check=True, **self.how)

    def start(self) -> None:
        address = ["-h", "127.0.0.1", "-p", str(self.port)]
        command = [str(self.programs / "postgres"), "-D", str(self.data), "-k", "", *address]
        self.process = subprocess.Popen(command, stderr=subprocess.DEVNULL, **self.how)
        ready = [str(self.programs / "pg_isready"), "-U", "hushpost", "-d", "postgres", *address]
        wait_for("PostgreSQL to start", lambda: subprocess.run(ready, check=False, **self.how).returncode == 0)

    def stop(self, how: signal.Signals = signal.SIGINT) -> None:
        self.process.send_signal(how)
        self.process.wait()

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()


def database_restarts(chance: random.Random) -> str:
    """PostgreSQL stops, or crashes, and starts again under two replicas"""
    with scratch() as cluster, scratch() as data, Postgres(cluster) as postgres, mock() as target:
        settings = {"HUSHPOST_DATABASE_URL": postgres.url, "HUSHPOST_MASTER_KEY": MASTER_KEY}
        with Server(data, **settings) as first, Server(data, **settings) as second:
            replicas = [first, second]
            ledgers = [Ledger(replica, target, chance) for replica in replicas]
            for how in STOPS.values():
                in_flight = outage(postgres, how, replicas, ledgers, chance)
                postgres.start()
                wait_for("both to recover", lambda: all(it.send("GET", "/healthz").status == 200 for it in replicas))
                for ledger, other in zip(ledgers, reversed(replicas), strict=True):
                    for step in ledger.steps():
                        step()
                    ledger.verify(other)
                    ledger.settle()
                for work in in_flight:
                    work.check_run_says_so()
            check(PASSWORD not in "".join(first.log + second.log), "the log holds the database's password")
    kept = " and ".join(ledger.summary() for ledger in ledgers)
    return f"503s, then recovery, from {' and '.join(STOPS)}; kept {kept}"


def outage(
    postgres: Postgres, how: signal.Signals, replicas: list[Server], ledgers: list[Ledger], chance: random.Random
) -> list[InFlight]:
    """Stops the database under load and leaves it down."""
    down = threading.Event()

    def until_down(step: Callable[[], None]) -> None:
        try:
            while not down.is_set():
                step()
        except Refused as refused:
            check_unavailable("a call in flight", refused.reply)

    with ThreadPoolExecutor(32) as pool, gate() as held:
        in_flight = [InFlight(replica, held, pool) for replica in replicas]
        project, request, sent = in_flight[0].project, in_flight[0].request, len(held.arrived)
        workers = [pool.submit(until_down, step) for ledger in ledgers for step in ledger.steps()]
        try:
            time.sleep(chance.uniform(0.5, 1.5))
            postgres.stop(how)
        finally:
            down.set()
        held.opened.set()

        calls = [
            ("GET", "/healthz", None),
            ("GET", "workspaces", None),
            ("POST", "workspaces", {"name": "refused"}),
            ("POST", f"requests/{request}/execute", {}),
            ("POST", f"projects/{project}/runs", {}),
        ]
        replies = [(call, pool.submit(replica.send, *call)) for replica in replicas for call in calls]
        for (method, path, _), reply in replies:
            check_unavailable(f"{method} {path}", reply.result())
        for work in in_flight:
            work.check_execution_says_so()
        for worker in workers:
            worker.result()
        check(len(held.arrived) == sent, "a call that was refused sent its request")
        return in_flight

"""PostgreSQL stops and starts under two replicas."""

import random
import signal
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from ledger import Ledger
from outage import InFlight, check_unavailable, gate
from postgres import PASSWORD, Postgres, server_settings
from support import Refused, Server, check, mock, scratch, wait_for

STOPS = {"an orderly stop": signal.SIGINT, "a crash": signal.SIGQUIT}


def database_restarts(chance: random.Random) -> str:
    """PostgreSQL stops, or crashes, and starts again under two replicas"""
    with scratch() as cluster, scratch() as data, Postgres(cluster) as postgres, mock() as target:
        settings = server_settings(postgres.url)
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

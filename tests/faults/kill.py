"""kill -9 at random moments."""

import http.client
import random
import sqlite3
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path

from in_step import EditedThings
from ledger import Ledger
from support import Server, check, mock, scratch

KILLS = 50
FIRST_STARTS = 20


def under_load(chance: random.Random) -> str:
    """kill -9 under writes, restores, duplications, executions and runs"""
    with scratch() as data, mock() as target, Server(data) as server:
        ledger = Ledger(server, target, chance)
        edited = EditedThings(server, chance)
        steps = [*ledger.steps(), edited.step]
        # A slow build gets longer to live, so that it too has acknowledged each kind of change.
        start = time.monotonic()
        ledger.duplicate()
        longest = max(0.5, 6 * (time.monotonic() - start))
        for _ in range(KILLS):
            with ThreadPoolExecutor(len(steps)) as pool:
                workers = [pool.submit(until_dead, step) for step in steps]
                try:
                    time.sleep(chance.uniform(0, longest))
                    check(server.process.poll() is None, "the server died before it was killed")
                finally:
                    server.kill()
            for worker in workers:
                worker.result()
            server.start()
            runs = server.pages(f"projects/{ledger.project}/runs")
            check(all(run["status"] != "running" for run in runs), "a run that died with the server is still running")
            ledger.verify(server)
            ledger.settle()
            edited.verify()
        server.kill()
        check_file(server.database)
    return f"{KILLS} kills lost nothing of {ledger.summary()}; {edited.summary()}"


def during_first_start(chance: random.Random) -> str:
    """kill -9 while the first start makes the schema and the keys"""
    with scratch() as data:
        start = time.monotonic()
        with Server(data / "timed"):
            usual = time.monotonic() - start
        early = 0
        for number in range(FIRST_STARTS):
            server = Server(data / str(number))
            server.spawn()
            time.sleep(chance.uniform(0, usual))
            server.kill()
            early += server.database.exists() and "listening" not in "".join(server.log)
            with server:
                variable = server.variable(server.project("first")[1], "token", "fake-token", secret=True)
                server.kill()
                server.start()
                check(server.call("POST", f"variables/{variable}/reveal")["value"] == "fake-token", "a secret changed")
    check(early, "no kill came between the making of the database and the end of the start")
    return f"{FIRST_STARTS} killed servers started again, {early} of them from a start that was cut short"


def until_dead(step: Callable[[], None]) -> None:
    with suppress(OSError, http.client.HTTPException):
        while True:
            step()


def check_file(database: Path) -> None:
    with closing(sqlite3.connect(database)) as connection:
        check(connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)], "the database file is damaged")
        check(not connection.execute("PRAGMA foreign_key_check").fetchall(), "a row points at one that is not there")

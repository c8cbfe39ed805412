"""A page of history in a large table and in a small one."""

import sqlite3
import time
import uuid
from collections.abc import Iterator
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path

from speed.bench import Bench, Row, duration
from speed.workload import Workload
from support import Server, check

FEW = 1_000
#: A page reads no bodies, so the copies have none, which saves gigabytes.
COPY = """
INSERT INTO execution (id, project_id, request_id, record, bodies)
SELECT ?1, project_id, request_id, replace(record, ?2, ?3), x'' FROM execution WHERE id = ?4
"""
SUMMARIZE = """
INSERT INTO execution_summary
SELECT copy.id, copy.id, s.project_id, s.request_id, s.gateway_id, s.workspace_environment_id,
       s.project_environment_id, s.private_to, s.started_at, s.status, s.outcome, s.actor, s.title, s.url
FROM execution copy, execution_summary s WHERE s.execution_id = ?1 AND copy.id != ?1 ORDER BY copy.id
"""
#: Nothing matches these, so each reads the whole history.
SEARCHES = {"a status": "status=404", "a person": "actor=nobody", "a word": "q=nowhere"}


def fill(database: Path, original: uuid.UUID, total: int) -> str:
    """Copies one execution under earlier ids, a millisecond apart. Returns the id in the middle."""
    start = time.time_ns() // 10**6 - total - 60_000

    def nth(number: int) -> uuid.UUID:
        return uuid.UUID(int=(start + number) << 80 | 7 << 76 | 2 << 62)

    text, key = str(original), original.bytes
    with closing(sqlite3.connect(database)) as connection:
        connection.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF")
        with connection:
            connection.executemany(COPY, ((it.bytes, text, str(it), key) for it in map(nth, range(total - 1))))
            connection.execute(SUMMARIZE, (key,))
    return str(nth(total // 2))


def time_page(server: Server, path: str) -> float:
    reply = server.timed("GET", path)
    check(len({it["id"] for it in reply.json()["items"]}) == 100, f"{path} is not a full page")
    return reply.seconds


def time_search(server: Server, path: str) -> float:
    reply = server.timed("GET", path)
    check(reply.json() == {"items": [], "nextCursor": None}, f"{path} found something")
    return reply.seconds


def page(bench: Bench) -> Iterator[Row]:
    """a page of history among a million executions, against a thousand"""
    totals, work = [FEW, bench.count(1_000_000)], Workload(bench, 1)
    with ExitStack() as stack:
        servers, pages = [], []
        for total in totals:
            server = stack.enter_context(Server(bench.directory / str(total), "--history-limit", str(total)))
            project, [request] = work.save(server)
            with bench.nginx.expecting(work.arrivals()):
                original = uuid.UUID(server.execute(request)["id"])
            server.kill()
            middle = fill(server.database, original, total)
            server.start()
            servers.append(server)
            pages.append(
                {
                    "The first page of a project's history": f"projects/{project}/executions",
                    "A page from the middle": f"projects/{project}/executions?cursor={middle}",
                    "A page from the middle of a request's": f"requests/{request}/executions?cursor={middle}",
                }
            )
        for name in pages[0]:
            small, large = bench.in_turn(
                101, *(partial(time_page, it, path[name]) for it, path in zip(servers, pages, strict=True))
            )
            what, beside = f"{name}, among {totals[1]:,} executions", f"among {FEW:,}: {duration(small)}"
            yield Row(what, duration(large), beside, large / small, "at most 2 times", large <= 2 * small)
        for name, query in SEARCHES.items():
            [seconds] = bench.in_turn(11, partial(time_search, servers[-1], f"projects/{project}/executions?{query}"))
            what = f"A search for {name} that none of {totals[1]:,} executions has"
            yield Row(what, duration(seconds), "", None, "under 1 s", seconds < 1)
        for server, total in zip(servers, totals, strict=True):
            with closing(sqlite3.connect(server.database)) as database:
                [kept] = database.execute("SELECT count(*) FROM execution").fetchone()
            check(kept == total, f"the table held {kept} executions and not {total}")

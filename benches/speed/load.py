"""Executions through the API from many clients, and the memory that they take."""

import re
import sqlite3
from collections.abc import Iterator
from contextlib import closing

from speed.bench import Bench, Row, memory_row, peak_memory
from speed.workload import Workload
from support import TOKEN, Server, check, program

CLIENTS = 32
SCRIPT = f"""
wrk.method, wrk.body = "POST", "{{}}"
wrk.headers["Authorization"], wrk.headers["Content-Type"] = "Bearer {TOKEN}", "application/json"
function done(summary)
  local e = summary.errors
  print("totals", summary.requests, summary.duration, e.connect + e.read + e.write + e.status + e.timeout)
end
"""
PASSED = "SELECT count(*), total(json_extract(record, '$.assertions[0].passed')) FROM execution"


def executions(bench: Bench) -> Iterator[Row]:
    """executions through the API from 32 clients (wrk); memory when idle and under that load"""
    wrk, work = program("wrk"), Workload(bench, 1)
    with Server(bench.directory / "data") as server:
        _, [request] = work.save(server)
        idle = peak_memory(server.process.pid)
        bench.nginx.forget()
        command = [wrk, "-t1", f"-c{CLIENTS}", f"-d{2 if bench.trial else 10}s", "--timeout", "10s"]
        url = f"http://127.0.0.1:{server.port}/api/v1/requests/{request}/execute"
        bench.time([*command, "-s", bench.write("execute.lua", SCRIPT), url])
        loaded = peak_memory(server.process.pid)
        # An orderly stop finishes the calls that wrk left in flight.
        server.process.terminate()
        server.process.wait()
    [totals] = re.findall(r"totals\s+(\d+)\s+(\d+)\s+(\d+)", (bench.directory / "output").read_text())
    answered, microseconds, errors = map(int, totals)
    with closing(sqlite3.connect(server.database)) as database:
        stored, passed = database.execute(PASSED).fetchone()
    arrived = bench.nginx.arrivals().count(work.arrivals()[0])
    counts = f"{answered} were answered, {arrived} arrived and {stored} were stored"
    check(0 < answered - errors <= stored and arrived == passed, counts)

    rate, errors = answered / microseconds * 1e6, errors + stored - int(passed)
    what, figure = f"Executions through the API, {CLIENTS} clients, SQLite", f"{rate:,.0f} a second, {errors} errors"
    yield Row(what, figure, target="2,000 a second, no error", met=rate >= 2_000 and not errors)
    yield memory_row("Peak memory, idle", idle, 40)
    yield memory_row("Peak memory under that load", loaded, 150)

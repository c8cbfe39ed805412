"""Executions through the API from many clients, and the memory that they take."""

import os
import re
import sqlite3
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass

from speed.bench import Bench, Row, memory_row, peak_memory
from speed.workload import Workload
from support import TOKEN, Server, binary, check, program, scratch

CLIENTS = 32
ROUNDS = 3
SCRIPT = f"""
wrk.method, wrk.body = "POST", "{{}}"
wrk.headers["Authorization"], wrk.headers["Content-Type"] = "Bearer {TOKEN}", "application/json"
function done(summary)
  local e = summary.errors
  print("totals", summary.requests, summary.duration, e.connect + e.read + e.write + e.status + e.timeout)
end
"""
PASSED = "SELECT count(*), total(json_extract(record, '$.assertions[0].passed')) FROM execution"


@dataclass
class Load:
    executions_a_second: float
    idle_memory: int
    loaded_memory: int


def measure(bench: Bench, build: str) -> Load:
    """On a new server. It fails unless each execution arrived, passed and was stored."""
    with scratch() as directory:
        server = Server(directory / "data")
        server.command[0] = build
        work = Workload(bench, 1)
        with server:
            _, [request] = work.save(server)
            idle = peak_memory(server.process.pid)
            bench.nginx.forget()
            command = [program("wrk"), "-t1", f"-c{CLIENTS}", f"-d{2 if bench.trial else 5}s", "--timeout", "10s"]
            url = f"http://127.0.0.1:{server.port}/api/v1/requests/{request}/execute"
            bench.time([*command, "-s", bench.write("execute.lua", SCRIPT), url])
            loaded = peak_memory(server.process.pid)
            # An orderly stop finishes the calls that wrk left in flight.
            server.process.terminate()
            server.process.wait()
        with closing(sqlite3.connect(server.database)) as database:
            stored, passed = database.execute(PASSED).fetchone()

    [totals] = re.findall(r"totals\s+(\d+)\s+(\d+)\s+(\d+)", (bench.directory / "output").read_text())
    answered, microseconds, errors = map(int, totals)
    arrived = bench.nginx.arrivals().count(work.arrivals()[0])
    counts = f"{answered} were answered with {errors} errors, {arrived} arrived, {stored} were stored, {passed} passed"
    check(not errors and 0 < answered <= stored == arrived == passed, counts)
    return Load(answered / microseconds * 1e6, idle, loaded)


def executions(bench: Bench) -> Iterator[Row]:
    """executions through the API from 32 clients (wrk), and memory; with HUSHPOST_EARLIER_BIN, beside that build's"""
    loads: list[Load] = []

    def this_build() -> float:
        loads.append(measure(bench, binary()))
        return loads[-1].executions_a_second

    what = f"Executions through the API, {CLIENTS} clients, SQLite"
    if earlier := os.environ.get("HUSHPOST_EARLIER_BIN"):
        now, before = bench.in_turn(ROUNDS, this_build, lambda: measure(bench, earlier).executions_a_second)
        yield Row(what, f"{now:,.0f} a second", f"the earlier build: {before:,.0f}", now / before)
    else:
        [now] = bench.in_turn(ROUNDS, this_build)
        yield Row(what, f"{now:,.0f} a second", target="2,000 a second", met=now >= 2_000)

    yield memory_row("Peak memory, idle", max(load.idle_memory for load in loads), 40)
    yield memory_row("Peak memory under that load", max(load.loaded_memory for load in loads), 150)

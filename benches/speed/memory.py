"""Peak memory for a large response, a large import and a long run. Each has a new server."""

import subprocess
import time
from collections.abc import Iterator

from speed.bench import Bench, Row, duration, memory_row, peak_memory
from speed.workload import TEST, Workload
from support import Server, binary, check, environment, scratch


def large_response(bench: Bench) -> Iterator[Row]:
    """memory for a 200 MB response, of which the server keeps its default 10 MiB"""
    size = 20_000_000 if bench.trial else 200_000_000
    path, work = bench.nginx.file(size), Workload(bench, 1)
    with Server(bench.directory / "data") as server:
        _, [request] = work.save(server)
        with bench.nginx.expecting([work.arrivals()[0].replace("/v1/items/0", path)]):
            execution = server.execute(request, draft={"url": "{{baseUrl}}" + path})
        check(not execution["error"] and execution["response"]["truncated"], f"it was not cut: {execution['error']}")
        yield memory_row(f"Peak memory for a {size // 10**6} MB response", peak_memory(server.process.pid), 100)


def large_import(bench: Bench) -> Iterator[Row]:
    """time and memory to import a Postman file of 5,000 requests"""
    work = Workload(bench, bench.count(5_000))
    with Server(bench.directory / "data") as server:
        workspace = server.create("workspaces", name="bench")
        reply = server.timed("POST", f"workspaces/{workspace}/import", work.collection(True).encode())
        used = peak_memory(server.process.pid)
        made = len(server.items(f"projects/{reply.json()['projectId']}/requests"))
        check(made == work.size, f"{made} of {work.size} requests were imported")
    yield Row(f"Import of {made:,} requests", duration(reply.seconds), target="under 2 s", met=reply.seconds < 2)
    yield memory_row("Peak memory for that import", used, 300)


def iterations(bench: Bench) -> Iterator[Row]:
    """a run's memory, with its script worker's, at ten times the iterations"""
    work, few = Workload(bench, 1), bench.count(3_000)

    def watch(command: list[str], count: int, settings: dict[str, str], server: Server | None = None) -> int:
        """A process's peak is gone once it exits, so it is read while it runs."""
        most, command = 0, [*command, "-n", str(count)]
        with bench.nginx.expecting(work.arrivals() * count):
            with subprocess.Popen(command, cwd=bench.directory, env=settings, stdout=subprocess.DEVNULL) as process:
                while process.poll() is None:
                    most = max(most, peak_memory(process.pid) + (peak_memory(server.process.pid) if server else 0))
                    time.sleep(0.01)
            check(process.returncode == 0, f"hushpost run exited with {process.returncode}")
        return most

    def on_a_server(count: int) -> int:
        with scratch() as data, Server(data) as server:
            work.save(server, TEST)
            return watch([binary(), "run", "bench/bench"], count, server.client(), server)

    def from_a_file(count: int) -> int:
        return watch(work.hushpost(True), count, environment())

    for where, measure in {"on a server, with its client": on_a_server, "from a file": from_a_file}.items():
        short, long = measure(few), measure(few * 10)
        what, beside = f"Peak memory of {few * 10:,} iterations {where}", f"{few:,} of them: {short / 1e6:.0f} MB"
        # The margin is for caches of fixed size, which a short run does not fill.
        yield Row(what, f"{long / 1e6:.0f} MB", beside, long / short, "at most 1.25 times", long <= 1.25 * short)

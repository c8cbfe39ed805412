"""The gateway, with a bound secret, redaction and history on."""

import hashlib
import re
import sqlite3
import time
import urllib.request
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from http.client import HTTPResponse

from speed.bench import Bench, Row, duration, peak_memory
from speed.proxies import mitmproxy, nginx_proxy
from speed.workload import SECRET
from support import Json, Server, check, program, scratch, version, wait_for

AUTHORIZATION = f"Bearer {SECRET}"
CONNECTIONS = 32
ROUNDS = 5
CALLERS = {"runner": "a runner's token", "limited": "a limited token"}
TOTALS_SCRIPT = """
function done(summary, latency)
  local e = summary.errors
  local errors = e.connect + e.read + e.write + e.status + e.timeout
  print("totals", summary.requests, summary.duration, latency:percentile(50), errors)
end
"""
STORED = "SELECT count(*) FROM execution"
STORED_WITH_200 = f"{STORED} WHERE json_extract(record, '$.response.status') = 200"

WITHOUT_PROXY = urllib.request.build_opener(urllib.request.ProxyHandler({}))


class Gateway:
    """A gateway to the target, which allows two saved requests and adds their bound secret."""

    def __init__(self, bench: Bench, server: Server) -> None:
        self.server = server
        self.answered = 0
        self.workspace, project = server.project("bench")
        server.variable(project, "baseUrl", bench.nginx.url)
        server.create(f"scopes/{project}/variables", name="key", value=SECRET, secret=True, hosts=[bench.nginx.url])

        auth = {"type": "bearer", "token": "{{key}}"}
        for path in ["/items/:id", "/files/:name"]:
            server.create(f"projects/{project}/requests", name=path, url="{{baseUrl}}" + path, auth=auth)
        created = server.call("POST", f"projects/{project}/gateways", {"name": "bench", "url": "{{baseUrl}}"})
        self.url = created["baseUrl"]
        self.limits = {"scopeIds": [project], "gatewayIds": [created["id"]], "approval": "writes"}

    def route(self, name: str, limits: Json = None) -> "Route":
        """The way through it for a new runner."""
        fields = {"name": name, "role": "runner", "limits": limits}
        token = self.server.call("POST", f"workspaces/{self.workspace}/tokens", fields)["token"]
        return Route(name, self.url, f"Bearer {token}", self)

    def count(self, query: str) -> int:
        with closing(sqlite3.connect(self.server.database)) as database:
            return int(database.execute(query).fetchone()[0])

    def wait_for_history(self, calls: int) -> None:
        """History is stored after the reply. That work must not fall into another's turn."""
        self.answered += calls
        wait_for(f"{self.answered} executions in history", lambda: self.count(STORED) >= self.answered, 10)

    def check_history(self) -> None:
        stored = self.count(STORED_WITH_200)
        check(stored >= self.answered, f"{self.answered} calls were answered, and history has {stored} with a 200")


@dataclass
class Route:
    """One way to the target."""

    name: str
    url: str
    # What the caller sends.
    authorization: str = "Bearer fake-placeholder"
    gateway: Gateway | None = None

    def open(self, path: str) -> HTTPResponse:
        request = urllib.request.Request(self.url + path, headers={"Authorization": self.authorization})
        return WITHOUT_PROXY.open(request, timeout=60)


@dataclass
class Load:
    calls_a_second: float
    median_seconds: float


def load(bench: Bench, route: Route, connections: int, seconds: int) -> Load:
    """Fails unless each call reached the target with the key, and was answered with a 200."""
    path = f"/items/{route.name}"
    command = [program("wrk"), "-t1", f"-c{connections}", f"-d{seconds}s", "--timeout", "10s"]
    command += ["-H", f"Authorization: {route.authorization}", "-s", bench.write("totals.lua", TOTALS_SCRIPT)]
    bench.nginx.forget()
    bench.time([*command, route.url + path])

    [totals] = re.findall(r"totals\s+(\d+)\s+(\d+)\s+(\d+)\s+(\d+)", (bench.directory / "output").read_text())
    answered, microseconds, median_microseconds, errors = map(int, totals)
    check(answered and not errors, f"{route.name} answered {answered} calls, with {errors} errors")

    expected = f"200 {path} {AUTHORIZATION}"
    what = f"{answered} calls from {route.name} with the key in the target's log"
    wait_for(what, lambda: bench.nginx.arrivals().count(expected) >= answered, 5)
    if route.gateway:
        route.gateway.wait_for_history(answered)
    return Load(answered / microseconds * 1e6, median_microseconds / 1e6)


def check_masking(bench: Bench, route: Route) -> None:
    with route.open(bench.nginx.serve("echo", f'{{"key": "{SECRET}"}}')) as response:
        check(response.read() == b'{"key": "********"}', "the gateway did not mask the key")


def calls(bench: Bench) -> Iterator[Row]:
    """the gateway's added latency and its calls a second (wrk), against nginx and mitmproxy"""

    def latency(route: Route) -> float:
        return load(bench, route, connections=1, seconds=1).median_seconds

    def rate(route: Route) -> float:
        return load(bench, route, CONNECTIONS, seconds=1 if bench.trial else 2).calls_a_second

    with (
        Server(bench.directory / "data", "--history-limit", "10000000") as server,
        nginx_proxy(bench, AUTHORIZATION) as nginx_url,
        mitmproxy(bench, AUTHORIZATION) as mitmproxy_url,
    ):
        gateway = Gateway(bench, server)
        runner = gateway.route("runner")
        limited = gateway.route("limited", gateway.limits)
        direct = Route("direct", bench.nginx.url, AUTHORIZATION)
        routes = [direct, Route("nginx", nginx_url), Route("mitmproxy", mitmproxy_url), runner, limited]

        names = [route.name for route in routes]
        latencies = bench.in_turn(ROUNDS, *(partial(latency, route) for route in routes))
        rates = bench.in_turn(ROUNDS, *(partial(rate, route) for route in routes))
        gateway.check_history()
        check_masking(bench, runner)

    added = {name: seconds - latencies[0] for name, seconds in zip(names, latencies, strict=True)}
    yield from latency_rows(latencies[0], added)
    yield from rate_rows(dict(zip(names, rates, strict=True)))


def latency_rows(direct: float, added: dict[str, float]) -> Iterator[Row]:
    yield Row("Latency that nginx adds, one connection", duration(added["nginx"]), f"no proxy: {duration(direct)}")
    beside = f"mitmproxy {version(program('mitmdump'))}: {duration(added['mitmproxy'])}"
    for name, caller in CALLERS.items():
        ratio = added[name] / added["mitmproxy"]
        work = f"Latency that the gateway adds, with {caller}"
        yield Row(work, duration(added[name]), beside, ratio, "under a third of its latency", ratio < 1 / 3)


def rate_rows(rates: dict[str, float]) -> Iterator[Row]:
    shown = {name: f"{rate:,.0f} a second" for name, rate in rates.items()}
    yield Row(f"Calls through nginx, {CONNECTIONS} connections", shown["nginx"], f"no proxy: {shown['direct']}")
    for name, caller in CALLERS.items():
        ratio = rates[name] / rates["mitmproxy"]
        work = f"Calls through the gateway, with {caller}"
        yield Row(work, shown[name], f"mitmproxy: {shown['mitmproxy']}", ratio, "at least 5 times its rate", ratio >= 5)


@dataclass
class Download:
    digest: str
    bytes_a_second: float


def download(bench: Bench, route: Route, path: str, size: int) -> Download:
    with bench.nginx.expecting([f"200 {path} {AUTHORIZATION}"]):
        start = time.perf_counter()
        with route.open(path) as response:
            digest = hashlib.file_digest(response, "sha256").hexdigest()
        return Download(digest, size / (time.perf_counter() - start))


def downloads(bench: Bench) -> Iterator[Row]:
    """memory and speed while 1 GB of text, and of random bytes, passes through the gateway"""
    size = bench.count(1_000_000_000)
    for kind, make_file in {"text": bench.nginx.file, "random bytes": bench.nginx.random_file}.items():
        path = make_file(size)
        direct = download(bench, Route("direct", bench.nginx.url, AUTHORIZATION), path, size)
        with scratch() as data, Server(data) as server:
            gateway = Gateway(bench, server)
            passed = download(bench, gateway.route("runner"), path, size)
            gateway.wait_for_history(1)
            gateway.check_history()
            used = peak_memory(server.process.pid)
        bench.nginx.remove(path)
        check(passed.digest == direct.digest, f"the download of {kind} did not arrive as it was sent")

        work = f"{size / 1e6:,.0f} MB of {kind} through the gateway"
        yield Row(f"Peak memory for {work}", f"{used / 1e6:.0f} MB", target="under 100 MB", met=used < 100e6)
        ours = f"{passed.bytes_a_second / 1e6:,.0f} MB a second"
        yield Row("Its speed", ours, f"no proxy: {direct.bytes_a_second / 1e6:,.0f} MB a second")

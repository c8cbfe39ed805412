"""More work that must grow with its input and no faster."""

from collections.abc import Iterator
from functools import partial

from speed.bench import Bench, Row, duration
from support import Api, Server, check, scratch

SETTING = "for (let n = 0; n < %d; n++) { pm.environment.set('name' + n, n); pm.environment.get('name' + n); }"
LISTING = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": "list_requests", "arguments": {}}}


def tenfold_row(work: str, beside: str, small: float, large: float) -> Row:
    ratio = large / small
    return Row(work, duration(large), f"{beside}: {duration(small)}", ratio, "at most 15 times", ratio <= 15)


def time_script(api: Api, url: str, count: int) -> float:
    _, project = api.project("script")
    request = api.create(f"projects/{project}/requests", name="sets", url=url, scripts={"pre": SETTING % count})

    reply = api.timed("POST", f"requests/{request}/execute", {})
    check(len(reply.json()["outputs"]) == count, f"the script did not set them all: {reply.json()['error']}")
    return reply.seconds


def script_values(bench: Bench) -> Iterator[Row]:
    """a script that sets and reads ten times as many values"""
    few = bench.count(490)
    with Server(bench.directory / "data") as server:
        works = [partial(time_script, server, bench.nginx.url, count) for count in [few, few * 10]]
        small, large = bench.in_turn(5, *works)
    yield tenfold_row(f"A script that sets and reads {few * 10:,} values", f"{few:,}", small, large)


def add_projects(api: Api, count: int) -> None:
    workspace = api.create("workspaces", name="bench")
    for number in range(count):
        project = api.create(f"workspaces/{workspace}/projects", name=f"project {number}")
        api.create(f"projects/{project}/requests", name="ping")


def time_listing(api: Api) -> float:
    reply = api.timed("POST", "/mcp", LISTING)
    check(b"ping" in reply.body, f"no request was listed: {reply}")
    return reply.seconds


def agent_listing(bench: Bench) -> Iterator[Row]:
    """MCP's list_requests over ten times as many projects"""
    few = bench.count(60)
    with scratch() as first, scratch() as second, Server(first) as modest, Server(second) as crowded:
        add_projects(modest, few)
        add_projects(crowded, few * 10)
        small, large = bench.in_turn(7, partial(time_listing, modest), partial(time_listing, crowded))
    yield tenfold_row(f"MCP's list_requests over {few * 10:,} projects", f"{few:,}", small, large)

"""Pull, diff and push of a large project."""

import itertools
import json
import shutil
from collections.abc import Iterator
from contextlib import ExitStack
from functools import partial

from speed.bench import Bench, Row, duration
from support import Server, binary, check

PER_FOLDER = 50
LONGEST_SECONDS = 2
MOST_GROWTH = 12


def request(number: int) -> dict[str, object]:
    return {
        "name": f"Request {number}",
        "method": "POST",
        "url": f"{{{{base}}}}/things/{number}",
        "headers": [{"name": "Accept", "value": "application/json"}, {"name": "X-Key", "value": "{{key}}"}],
        "body": {"type": "json", "text": json.dumps({"number": number, "note": "x" * 200}, indent=2)},
        "assertions": [{"from": "status", "op": "eq", "value": 200}],
    }


class Checkout:
    """A project on a server of its own, and its folder, which has been pulled and pushed once."""

    def __init__(self, bench: Bench, server: Server, requests: int) -> None:
        self.bench = bench
        self.server = server
        self.name = f"files-{requests}"
        self.edits = itertools.count()

        folders = [
            {"name": f"Folder {first}", "items": [request(first + offset) for offset in range(PER_FOLDER)]}
            for first in range(0, requests, PER_FOLDER)
        ]
        export = bench.write("export.json", json.dumps({"hushpost": 1, "project": {"name": "Shop", "items": folders}}))
        server.create("workspaces", name="Acme")
        self.run("import", export, "--workspace", "Acme")
        self.run("pull", "Acme/Shop", self.name)
        self.run("push", self.name, "Acme/Shop")

    def run(self, *arguments: str) -> float:
        return self.bench.time([binary(), *arguments], self.server.client())

    def first_pull(self) -> float:
        shutil.rmtree(self.bench.directory / "fresh", ignore_errors=True)
        return self.run("pull", "Acme/Shop", "fresh")

    def later_pull(self) -> float:
        return self.run("pull", "Acme/Shop", self.name)

    def diff(self) -> float:
        return self.run("diff", self.name, "Acme/Shop")

    def push_of_one_change(self) -> float:
        file = self.bench.directory / self.name / "requests/folder-0/request-0.yaml"
        file.write_text(file.read_text().replace("/things/", f"/things/{next(self.edits)}"))

        seconds = self.run("push", self.name, "Acme/Shop")
        check("1 changed" in (self.bench.directory / "output").read_text(), "the push changed nothing")
        return seconds


def exchanges(bench: Bench) -> Iterator[Row]:
    """pull, diff and push of 5,000 requests, and of ten times as many"""
    count = bench.count(5_000)
    with ExitStack() as stack:
        small = Checkout(bench, stack.enter_context(Server(bench.directory / "small")), count)
        large = Checkout(bench, stack.enter_context(Server(bench.directory / "large")), count * 10)

        for work in [Checkout.first_pull, Checkout.later_pull, Checkout.diff, Checkout.push_of_one_change]:
            name = f"A {work.__name__.replace('_', ' ')}"
            few, many = bench.in_turn(3, partial(work, small), partial(work, large))
            yield Row(f"{name}, {count:,} requests", duration(few), target="under 2 s", met=few < LONGEST_SECONDS)
            yield Row(
                f"{name}, {count * 10:,} requests",
                duration(many),
                ratio=many / few,
                target=f"at most {MOST_GROWTH} times",
                met=many <= MOST_GROWTH * few,
            )

"""Ten times the input must take about ten times the time."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial

from speed.bench import Bench, Row, duration
from speed.workload import SECRET
from support import POSTMAN_SCHEMA, Server, check, scratch


@dataclass
class Shape:
    variables: int = 1
    secrets: int = 1
    requests: int = 1
    #: Of the request's body and of the response's.
    kilobytes: int = 1


#: Large enough that the fixed cost of a call does not hide how the rest grows.
BASES = {"variables": 1_000, "secrets": 500, "requests": 500, "kilobytes": 500}
NOUNS = {"kilobytes": "KB of body, each way"}


class Project:
    """A project of some shape, whose first request uses every variable and secret."""

    def __init__(self, bench: Bench, server: Server, shape: Shape) -> None:
        self.bench, self.server = bench, server
        self.path = bench.nginx.file(shape.kilobytes * 1000)
        self.file = collection(shape, bench.nginx.url + self.path)
        self.workspace = server.create("workspaces", name="bench")
        self.id = server.call("POST", f"workspaces/{self.workspace}/import", self.file)["projectId"]
        requests, variables = server.items(f"projects/{self.id}/requests"), server.items(f"scopes/{self.id}/variables")
        secrets = sum(variable["secret"] for variable in variables)
        made = Shape(len(variables) - secrets, secrets, len(requests), shape.kilobytes)
        check(made == shape, f"the import made {made} and not {shape}")
        self.request = requests[0]["id"]

    def preview(self) -> float:
        reply = self.server.timed("POST", f"requests/{self.request}/preview", {})
        check(reply.json()["ready"], f"the preview is not ready: {reply.json()['errors']}")
        return reply.seconds

    def execute(self) -> float:
        with self.bench.nginx.expecting([f"200 {self.path} -"]):
            reply = self.server.timed("POST", f"requests/{self.request}/execute", {})
            check(not reply.json()["error"], f"the execution failed: {reply.json()['error']}")
        return reply.seconds

    def duplicate(self) -> float:
        return self.server.timed("POST", f"projects/{self.id}/duplicate", {}).seconds

    def import_(self) -> float:
        workspace = self.server.create("workspaces", name="imported")
        return self.server.timed("POST", f"workspaces/{workspace}/import", self.file).seconds


def collection(shape: Shape, url: str) -> bytes:
    variables = [{"key": f"plain{n}", "value": f"value {n}"} for n in range(shape.variables)]
    variables += [{"key": f"secret{n}", "value": f"{n}-{SECRET}-{n}", "type": "secret"} for n in range(shape.secrets)]
    body = {
        "values": ["{{" + variable["key"] + "}}" for variable in variables],
        "lines": ["{{plain0}} " + "lorem ipsum " * 7 + "x"] * (shape.kilobytes * 10),
    }
    raw = {"mode": "raw", "raw": json.dumps(body), "options": {"raw": {"language": "json"}}}
    items = [{"name": "first", "request": {"method": "POST", "url": url, "body": raw}}]
    items += [{"name": f"item {n}", "request": {"method": "GET", "url": url}} for n in range(1, shape.requests)]
    info = {"name": "bench", "schema": POSTMAN_SCHEMA}
    return json.dumps({"info": info, "item": items, "variable": variables}).encode()


def tenfold(bench: Bench) -> Iterator[Row]:
    """ten times the variables, secrets, requests or body, for preview, execute, duplicate and import"""
    for field, base in BASES.items():
        sizes = [bench.count(base), bench.count(base) * 10]
        with scratch() as data, Server(data) as server:
            projects = [Project(bench, server, replace(Shape(), **{field: size})) for size in sizes]
            for action in [Project.preview, Project.execute, Project.duplicate, Project.import_]:
                small, large = bench.in_turn(7, *(partial(action, project) for project in projects))
                what = f"{action.__name__.rstrip('_').capitalize()} with {sizes[1]:,} {NOUNS.get(field, field)}"
                beside = f"{sizes[0]:,}: {duration(small)}"
                yield Row(what, duration(large), beside, large / small, "at most 15 times", large <= 15 * small)

"""One piece of work in each tool's format: GETs with three variables, one of them secret, and one assertion."""

import json
from dataclasses import dataclass

from speed.bench import Bench
from support import POSTMAN_SCHEMA, Api, Json, binary, program

SECRET = "fake-benchmark-token-0123456789"
URL = "{{baseUrl}}/{{version}}/items/"
TEST = """\
pm.test('status is 200', function () { pm.response.to.have.status(200); });
pm.test('it is the item', function () { pm.expect(pm.response.json().name).to.eql('item'); });"""


@dataclass
class Workload:
    bench: Bench
    size: int

    def plain(self) -> dict[str, str]:
        return {"baseUrl": self.bench.nginx.url, "version": "v1"}

    def arrivals(self) -> list[str]:
        return [f"200 /v1/items/{number} Bearer {SECRET}" for number in range(self.size)]

    def time(self, command: list[str], settings: dict[str, str] | None = None) -> float:
        with self.bench.nginx.expecting(self.arrivals()):
            return self.bench.time(command, settings)

    def save(self, api: Api, test: str = "") -> tuple[str, list[str]]:
        """Makes the project bench/bench. Returns its id and those of its requests."""
        _, project = api.project("bench")
        for name, value in self.plain().items():
            api.variable(project, name, value)
        api.variable(project, "token", SECRET, secret=True)
        fields: Json = {"headers": [{"name": "Authorization", "value": "Bearer {{token}}"}]}
        fields |= (
            {"scripts": {"post": test}} if test else {"assertions": [{"from": "status", "op": "eq", "value": 200}]}
        )
        path = f"projects/{project}/requests"
        return project, [api.create(path, name=f"item {n}", url=f"{URL}{n}", **fields) for n in range(self.size)]

    def collection(self, tests: bool) -> str:
        header = [{"key": "Authorization", "value": "Bearer {{token}}"}]
        event = [{"listen": "test", "script": {"exec": TEST.splitlines()}}] if tests else []
        items = [
            {"name": f"item {n}", "request": {"method": "GET", "url": f"{URL}{n}", "header": header}, "event": event}
            for n in range(self.size)
        ]
        return json.dumps({"info": {"name": "bench", "schema": POSTMAN_SCHEMA}, "item": items})

    def postman(self, tests: bool) -> list[str]:
        """The arguments that hushpost and newman share."""
        values = [{"key": name, "value": value} for name, value in self.plain().items()]
        values.append({"key": "token", "value": SECRET, "type": "secret"})
        environment = {"name": "bench", "values": values, "_postman_variable_scope": "environment"}
        collection = self.bench.write(f"{'tests' if tests else 'plain'}.json", self.collection(tests))
        return ["run", collection, "-e", self.bench.write("environment.json", json.dumps(environment))]

    def hushpost(self, tests: bool) -> list[str]:
        return [binary(), *self.postman(tests)]

    def hurl(self) -> list[str]:
        text = "".join(f"GET {URL}{n}\nAuthorization: Bearer {{{{token}}}}\nHTTP 200\n\n" for n in range(self.size))
        variables = [f"--variable={name}={value}" for name, value in self.plain().items()]
        return [
            program("hurl"),
            "--no-output",
            *variables,
            f"--secret=token={SECRET}",
            self.bench.write("a.hurl", text),
        ]

    def httpyac(self) -> list[str]:
        variables = "".join(f"@{name} = {value}\n" for name, value in (self.plain() | {"token": SECRET}).items())
        text = "".join(
            f"###\nGET {URL}{n}\nAuthorization: Bearer {{{{token}}}}\n\n?? status == 200\n\n" for n in range(self.size)
        )
        return [program("httpyac"), "send", self.bench.write("a.http", f"{variables}\n{text}"), "--all", "-o", "short"]

    def bru(self) -> list[str]:
        self.bench.write("bruno.json", json.dumps({"version": "1", "name": "bench", "type": "collection"}))
        variables = "".join(f"  {name}: {value}\n" for name, value in self.plain().items())
        self.bench.write("environments/bench.bru", f"vars {{\n{variables}}}\nvars:secret [\n  token\n]\n")
        for n in range(self.size):
            blocks = {
                "meta": f"name: item {n}\n  type: http\n  seq: {n + 1}",
                "get": f"url: {URL}{n}",
                "headers": "Authorization: Bearer {{token}}",
                "assert": "res.status: eq 200",
            }
            self.bench.write(f"items/{n}.bru", "".join(f"{name} {{\n  {text}\n}}\n\n" for name, text in blocks.items()))
        return [program("bru"), "run", "items", "--env", "bench", "--env-var", f"token={SECRET}"]

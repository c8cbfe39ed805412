"""One case given to one tool."""

import json
import subprocess
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from leak.cases import WRAPPED, Case, Step
from leak.target import Target
from support import POSTMAN_SCHEMA, Json, check, environment

#: What a tool wrote, by the name of the place.
Places = dict[str, bytes]


@dataclass
class Trial:
    case: Case
    target: Target
    directory: Path

    def addresses(self) -> dict[str, str]:
        return {"base": self.target.base, "closed": self.target.closed}

    def variables(self) -> dict[str, str]:
        """The plain ones."""
        return self.addresses() | {"wrapped": WRAPPED}

    def write(self, name: str, text: str) -> str:
        path = self.directory / name
        path.parent.mkdir(exist_ok=True)
        path.write_text(text)
        return name

    def run(self, command: list[str], reports: dict[str, str], settings: dict[str, str] | None = None) -> Places:
        """`reports` gives each format's flag, which takes a file or a folder."""
        for name, flag in reports.items():
            command = [*command, flag, f"report-{name}"]
        done = subprocess.run(
            command, cwd=self.directory, env=settings or environment(), input=b"", capture_output=True, check=False
        )
        printed = done.stdout + done.stderr
        said = printed[-800:].decode(errors="replace")
        check(bool(done.returncode) == self.case.fails, f"it exited with {done.returncode}:\n{said}")
        return {"terminal": printed} | {name: contents(self.directory / f"report-{name}") for name in reports}

    def postman(self) -> list[str]:
        """The arguments that hushpost and newman share. The environment marks its secrets with `type`."""
        values = [{"key": name, "value": value} for name, value in self.variables().items()]
        values += [{"key": "key", "value": self.target.key, "type": "secret"}]
        values += [{"key": "issued", "value": "", "type": "secret"}]
        collection = {"info": {"name": "leaks", "schema": POSTMAN_SCHEMA}, "item": list(map(item, self.case.steps))}
        scope = {"name": "leaks", "values": values, "_postman_variable_scope": "environment"}
        files = self.write("leaks.json", json.dumps(collection)), self.write("scope.json", json.dumps(scope))
        return ["run", files[0], "-e", files[1], "--verbose"]


Tool = Callable[[Trial], Places]


def contents(path: Path) -> bytes:
    """A file, or all the files in a folder."""
    return b"\n".join(file.read_bytes() for file in [path, *path.rglob("*")] if file.is_file())


def item(step: Step) -> Json:
    request: Json = {"method": step.method, "url": step.url + (f"?data={step.query}" if step.query else "")}
    if step.header:
        request["header"] = [{"key": "X-Data", "value": step.header}]
    if step.form:
        request["body"] = {"mode": "urlencoded", "urlencoded": [{"key": "data", "value": step.form}]}
    if step.password:
        login = [{"key": "username", "value": "user"}, {"key": "password", "value": step.password}]
        request["auth"] = {"type": "basic", "basic": login}
    script = ["pm.test('status', () => pm.response.to.have.status(200));"]
    if step.expects:
        script.append(f"pm.test('echo', () => pm.expect(pm.response.json().echo).to.equal('{step.expects}'));")
    if step.captures:
        script.append("pm.environment.set('issued', pm.response.json().issued);")
    return {"name": "step", "request": request, "event": [{"listen": "test", "script": {"exec": script}}]}

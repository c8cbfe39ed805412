"""Load for a server that is about to fail, with a record of all that it acknowledged."""

import itertools
import random
from collections import Counter
from collections.abc import Callable

from copies import Original
from support import Api, check

RUN_LENGTH = 40


class Ledger:
    """Each step makes one kind of change. Steps of different kinds may run at once, and any may be cut short."""

    def __init__(self, api: Api, target: str, chance: random.Random) -> None:
        self.api = api
        self.chance = random.Random(chance.random())
        self.original = Original(api)
        _, self.project = api.project("load")
        self.request = api.create(f"projects/{self.project}/requests", name="get", url=target)
        self.counter = api.variable(self.project, "counter", "0")
        self.serial = itertools.count(1)
        self.totals: Counter[str] = Counter()
        self.counted = 0
        self.values: dict[str, str] = {}
        self.secrets: dict[str, str] = {}
        self.deleted: set[str] = set()
        self.copies: set[str] = set()
        self.executions: set[str] = set()
        self.runs: dict[str, int] = {}

    def steps(self) -> list[Callable[[], None]]:
        return [self.write, self.duplicate, self.execute, self.run]

    def write(self) -> None:
        number, draw = next(self.serial), self.chance.random()
        if draw < 0.2:
            self.count()
        elif draw < 0.4 and self.values:
            # Until the answer comes, it may be there or not.
            variable, _ = self.values.popitem()
            self.api.call("DELETE", f"variables/{variable}")
            self.deleted.add(variable)
        else:
            secret, value = draw < 0.6, f"fake-value-{number}"
            variable = self.api.variable(self.project, f"v{number}", value, secret)
            (self.secrets if secret else self.values)[variable] = value
        self.totals["writes"] += 1

    def count(self) -> None:
        number = next(self.serial)
        self.api.call("PATCH", f"variables/{self.counter}", {"value": str(number)})
        self.counted = number

    def duplicate(self) -> None:
        self.copies.add(self.api.create(f"projects/{self.original.project}/duplicate"))
        self.totals["copies"] += 1

    def execute(self) -> None:
        execution = self.api.execute(self.request)
        if all(warning["code"] != "not_stored" for warning in execution["warnings"]):
            self.executions.add(execution["id"])
            self.totals["executions"] += 1

    def run(self) -> None:
        run = self.api.create(f"projects/{self.project}/runs", iterations=RUN_LENGTH)
        self.runs[run] = 0
        self.totals["runs"] += 1
        for progress in self.api.progress(run):
            self.runs[run] = progress["counts"]["executions"]

    def verify(self, api: Api) -> None:
        """All that was acknowledged is there, and nothing is half made."""
        found = {variable["id"]: variable["value"] for variable in api.items(f"scopes/{self.project}/variables")}
        check(
            int(found[self.counter]) >= self.counted, f"the counter fell from {self.counted} to {found[self.counter]}"
        )
        check(self.values.items() <= found.items(), "an acknowledged variable is missing or changed")
        check(not self.deleted & found.keys(), "a deleted variable is back")
        for variable, value in self.secrets.items():
            check(api.call("POST", f"variables/{variable}/reveal")["value"] == value, "a secret changed")

        copies = self.original.copies(api)
        check(self.copies <= copies, "an acknowledged copy is missing")
        for copy in copies:
            self.original.check_copy(api, copy)

        history = list(api.pages(f"projects/{self.project}/executions"))
        check(self.executions <= {execution["id"] for execution in history}, "an acknowledged execution is missing")
        stored = Counter(execution.get("runId") for execution in history)
        for run, seen in self.runs.items():
            ended = api.finished(run)
            count = ended["counts"]["executions"]
            check(stored[run] >= seen, f"a run showed {seen} executions, and history has {stored[run]}")
            explained = ended["error"] and stored[run] < count
            check(stored[run] == count or explained, f"a run counts {count} executions, and history has {stored[run]}")

    def settle(self) -> None:
        """Drops what was verified and is slow to verify again."""
        copies = self.original.copies(self.api)
        self.totals["copies made but not acknowledged"] += len(copies - self.copies)
        for copy in copies:
            self.api.call("DELETE", f"projects/{copy}")
            self.api.call("DELETE", f"bin/{copy}")
        self.values |= dict.fromkeys(self.secrets, "********")
        self.copies.clear()
        self.secrets.clear()
        self.runs.clear()

    def summary(self) -> str:
        for kind in ["writes", "copies", "executions", "runs"]:
            check(self.totals[kind], f"no {kind} were acknowledged, so nothing was shown of them")
        return ", ".join(f"{count} {kind}" for kind, count in sorted(self.totals.items()))

"""What must hold while the database cannot be used, whatever the cause."""

import threading
from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import contextmanager

from support import Api, Reply, Visit, check, mock, wait_for

PATIENT = {"timeoutMs": 600_000}


class Gate:
    """A target that holds its requests until it is opened."""

    def __init__(self) -> None:
        self.url = ""
        self.arrived: list[str] = []
        self.opened = threading.Event()

    def hold(self, visit: Visit) -> None:
        self.arrived.append(visit.path)
        self.opened.wait()
        visit.answer()

    def wait_for(self, count: int) -> None:
        wait_for(f"{count} requests to reach the target", lambda: len(self.arrived) >= count)


@contextmanager
def gate() -> Iterator[Gate]:
    held = Gate()
    with mock(held.hold) as held.url:
        try:
            yield held
        finally:
            held.opened.set()


def check_unavailable(what: str, reply: Reply, cause: str = "database") -> None:
    check(reply.status == 503 and reply.content_type == "application/problem+json", f"{what} answered {reply}")
    problem = reply.json()
    check(problem["code"] == "unavailable" and cause in problem["detail"], f"{what} does not name the cause: {reply}")


class InFlight:
    """An execution and a run whose requests have been sent, and are answered only once the database has failed."""

    def __init__(self, api: Api, held: Gate, pool: Executor) -> None:
        self.api = api
        _, self.project = api.project("held")
        self.request = api.create(f"projects/{self.project}/requests", name="held", url=held.url, settings=PATIENT)
        expected = len(held.arrived) + 2
        self.execution = pool.submit(api.execute, self.request)
        self.run = api.create(f"projects/{self.project}/runs")
        held.wait_for(expected)

    def check_execution_says_so(self) -> None:
        execution = self.execution.result()
        check(execution["response"], f"an execution that was sent lost its response: {execution['error']}")
        codes = [warning["code"] for warning in execution["warnings"]]
        check("not_stored" in codes, "an execution that could not be stored does not say so")

    def check_run_says_so(self) -> None:
        """Once the database is back, the run has either stored its execution or says that it could not."""

        def accounted_for() -> bool:
            return bool(self.api.get(f"runs/{self.run}")["error"] or self.api.items(f"runs/{self.run}/executions"))

        wait_for("a run to store the execution that it sent, or to say that it could not", accounted_for, 30)

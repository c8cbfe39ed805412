"""Someone in another workspace, who previews and saves all the while."""

import itertools
import multiprocessing
import statistics
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from multiprocessing.connection import Connection

from crowd.deployment import Deployment
from support import Api, Reply, check

PAUSE_SECONDS = 0.02


@dataclass
class Experience:
    """The seconds that each call took."""

    previews: list[float] = field(default_factory=list)
    saves: list[float] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)

    def preview_p99(self) -> float:
        return statistics.quantiles(self.previews, n=100, method="inclusive")[-1]

    def note(self, times: list[float], reply: Reply) -> None:
        times.append(reply.seconds)
        if reply.status != 200:
            self.errors.append(str(reply))


class Bystander:
    def __init__(self, deployment: Deployment) -> None:
        self.deployment = deployment
        self.experience = Experience()

        server = deployment.first
        _, project = server.project("bystander")
        server.variable(project, "token", "fake-token-of-the-bystander", secret=True)
        self.variable = server.variable(project, "version", "0")
        url = "http://127.0.0.1:0/{{version}}?token={{token}}"
        self.request = server.create(f"projects/{project}/requests", name="own", url=url)

    @contextmanager
    def working(self) -> Iterator[None]:
        """It is a process, so that it never waits for the crowd's turn in the interpreter."""
        ours, theirs = multiprocessing.Pipe()
        process = multiprocessing.get_context("fork").Process(target=self.work, args=[theirs])
        process.start()
        theirs.close()
        try:
            yield
        finally:
            ours.send("stop")
            self.experience = ours.recv()
            process.join()
        check(len(self.experience.previews) > 1, "the work ended before the bystander had made two calls")

    def work(self, parent: Connection) -> None:
        seen = Experience()
        for turn in itertools.count():
            api: Api = self.deployment.replica(turn)
            seen.note(seen.previews, api.send("POST", f"requests/{self.request}/preview", {}))
            seen.note(seen.saves, api.send("PATCH", f"variables/{self.variable}", {"value": str(turn)}))
            if parent.poll(PAUSE_SECONDS):
                break
        parent.send(seen)

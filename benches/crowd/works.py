"""The heavy work. Each piece checks that it was really done."""

import json
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

from crowd.bystander import Bystander
from crowd.deployment import Deployment
from crowd.result import Result, Target
from speed.nginx import Nginx
from support import POSTMAN_SCHEMA, Json, check, wait_for

HISTORY_BYTES = 2_500_000_000
LONGEST_WORK_SECONDS = 900


@dataclass
class Scene:
    deployment: Deployment
    nginx: Nginx
    bystander: Bystander

    def measure(self, name: str, target: Target, work: Callable[[], object]) -> Result:
        with self.bystander.working():
            start = time.monotonic()
            work()
            seconds = time.monotonic() - start
        return Result(name, seconds, self.bystander.experience, self.deployment.peak_memory(), target)


def at_once(count: int, call: Callable[[int], object]) -> None:
    with ThreadPoolExecutor(count) as pool:
        list(pool.map(call, range(count)))


def fill_history(scene: Scene, body_bytes: int) -> str:
    """Returns the id of the project that has it."""
    server = scene.deployment.first
    _, project = server.project("crowd")
    server.create(f"projects/{project}/requests", name="bulky", url=scene.nginx.url + scene.nginx.file(body_bytes))

    count = HISTORY_BYTES // body_bytes
    server.finished(server.create(f"projects/{project}/runs", iterations=count))
    check(scene.deployment.count_executions() == count, "the history was not filled")
    scene.deployment.settle()
    return project


def wait_until_removed(deployment: Deployment, announcement: str, left: int) -> None:
    def has_ended() -> bool:
        return any(replica.logged(announcement) for replica in deployment.replicas)

    wait_for("history to be removed", has_ended, LONGEST_WORK_SECONDS)
    wait_for("the last batch", lambda: deployment.count_executions() == left)
    if not deployment.postgres:
        wait_for("SQLite's files to shrink", lambda: deployment.sqlite_bytes() < HISTORY_BYTES / 25)


def delete(scene: Scene) -> Result:
    """deletes a project with 25,000 executions of 100 KB for good"""
    project = fill_history(scene, 100_000)
    scene.deployment.restart()

    def work() -> None:
        scene.deployment.first.call("DELETE", f"projects/{project}")
        scene.deployment.first.call("DELETE", f"bin/{project}")
        wait_until_removed(scene.deployment, "purged what was deleted", left=0)

    return scene.measure("Deletes 25,000 executions of 100 KB", Target(300, slowest_save=0.5), work)


def prune(scene: Scene) -> Result:
    """has 250 executions of 10 MB pruned"""
    fill_history(scene, 10_000_000)
    scene.deployment.restart("--history-limit", "1")

    def work() -> None:
        wait_until_removed(scene.deployment, "pruned history", left=1)

    return scene.measure("Prunes 250 executions of 10 MB", Target(300, slowest_save=0.5), work)


def replies(scene: Scene) -> Result:
    """executes 32 requests at once, each with a 10 MB JSON reply and an assertion"""
    items = [{"id": number, "name": f"item {number}", "tags": ["a", "b"], "price": 9.5} for number in range(146_000)]
    url = scene.nginx.url + scene.nginx.serve("items.json", json.dumps({"items": items}))
    assertion = {"from": "json", "expr": "$.items[7].id", "op": "eq", "value": 7}

    server = scene.deployment.first
    _, project = server.project("crowd")
    request = server.create(f"projects/{project}/requests", name="large", url=url, assertions=[assertion])

    def execute(turn: int) -> None:
        execution = scene.deployment.replica(turn).execute(request)
        check(execution["response"]["size"] >= 10_000_000, "the reply is too small")
        check(execution["assertions"][0]["passed"], f"the assertion failed: {execution['assertions']}")

    result = scene.measure("Executes 32 replies of 10 MB", Target(1000, preview_p99=0.2), lambda: at_once(32, execute))
    check(scene.deployment.count_executions() == 32, "an execution was not stored")
    return result


def postman_file(requests: int) -> bytes:
    """Each request takes about 3 KB."""
    body = json.dumps({"lines": [{"sku": f"item {number}", "count": number} for number in range(70)]})
    request: Json = {
        "method": "POST",
        "url": "{{baseUrl}}/orders",
        "header": [{"key": "Accept", "value": "application/json"}],
        "body": {"mode": "raw", "raw": body},
    }
    items = [{"name": f"order {number}", "request": request} for number in range(requests)]
    return json.dumps({"info": {"name": "orders", "schema": POSTMAN_SCHEMA}, "item": items}).encode()


def imports(scene: Scene, name: str, count: int, file: bytes) -> Result:
    server = scene.deployment.first
    workspace = server.create("workspaces", name="crowd")

    def import_one(turn: int) -> None:
        scene.deployment.replica(turn).call("POST", f"workspaces/{workspace}/import", file)

    result = scene.measure(name, Target(1000), lambda: at_once(count, import_one))
    check(len(server.items(f"workspaces/{workspace}/projects")) == count, "an import made no project")
    return result


def large_imports(scene: Scene) -> Result:
    """imports four Postman files of 57 MiB at once"""
    bytes_per_request = len(postman_file(1000)) // 1000
    return imports(scene, "Imports 4 files of 57 MiB", 4, postman_file((57 << 20) // bytes_per_request))


def small_imports(scene: Scene) -> Result:
    """imports 32 files of 100 requests at once, into one workspace"""
    return imports(scene, "Imports 32 small files", 32, postman_file(100))

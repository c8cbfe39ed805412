"""What versions, the bin and live changes cost."""

import http.client
import itertools
import json
import os
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path

from speed.bench import Bench, Row, duration
from support import POSTMAN_SCHEMA, TOKEN, Json, Server, check

#: More than the versions that a thing keeps, so that most saves also drop the oldest.
SAVES = 601
FOLLOWERS = 50


class Editor:
    """A request, a variable and a secret to save, each time with new text."""

    def __init__(self, server: Server) -> None:
        self.server = server
        self.workspace, project = server.project("bench")
        body = {"type": "json", "text": json.dumps({"note": "x" * 1000})}
        self.request = server.create(f"projects/{project}/requests", name="bench", method="POST", body=body)
        self.variable = server.variable(project, "plain", "")
        self.secret = server.variable(project, "key", "", secret=True)
        self.count = itertools.count()

    def save(self, path: str, field: str) -> float:
        return self.server.timed("PATCH", path, {field: f"fake-text-{next(self.count)}"}).seconds

    def save_request(self) -> float:
        return self.save(f"requests/{self.request}", "url")

    def save_variable(self) -> float:
        return self.save(f"variables/{self.variable}", "value")

    def save_secret(self) -> float:
        return self.save(f"variables/{self.secret}", "value")


def saves(bench: Bench) -> Iterator[Row]:
    """a save; with HUSHPOST_EARLIER_BIN, beside that build's"""
    with ExitStack() as stack:
        editors = [Editor(stack.enter_context(Server(bench.directory / "this")))]
        if earlier_binary := os.environ.get("HUSHPOST_EARLIER_BIN"):
            earlier = Server(bench.directory / "earlier")
            earlier.command[0] = earlier_binary
            editors.append(Editor(stack.enter_context(earlier)))

        for save in [Editor.save_secret, Editor.save_variable, Editor.save_request]:
            work = f"Saving a {save.__name__.removeprefix('save_')}"
            now, *others = bench.in_turn(SAVES, *(partial(save, editor) for editor in editors))
            if others:
                beside = f"the earlier build: {duration(others[0])}"
                yield Row(work, duration(now), beside, now / others[0], "at most 1.3 times", now <= 1.3 * others[0])
            else:
                yield Row(work, duration(now))

        versions = fill_versions(editors[0], bench.count(50))
        [now] = bench.in_turn(11, editors[0].save_secret)
        yield Row(f"Saving a secret, which searches {versions:,} versions of 1.5 KB", duration(now))


def fill_versions(editor: Editor, requests: int) -> int:
    """Saves copies of the editor's request 100 times each, and returns how many saves those were."""
    for _ in range(requests):
        copy = editor.server.create(f"requests/{editor.request}/duplicate")
        for _ in range(100):
            editor.save(f"requests/{copy}", "url")
    return requests * 100


def time_page(server: Server, path: str) -> float:
    reply = server.timed("GET", path)
    check(len(reply.json()["items"]) == 50, f"{path} is not a full page")
    return reply.seconds


def pages(bench: Bench) -> Iterator[Row]:
    """a page of versions and of the change log, among ten times as many"""
    with ExitStack() as stack:
        totals, versions, logs = [], [], []
        for requests in [bench.count(10), bench.count(10) * 10]:
            editor = Editor(stack.enter_context(Server(bench.directory / str(requests))))
            total = fill_versions(editor, requests)
            for _ in range(100):
                editor.save_request()

            totals.append(total)
            versions.append(partial(time_page, editor.server, f"scopes/{editor.request}/versions?limit=50"))
            middle = f"workspaces/{editor.workspace}/changes?limit=50&cursor={total // 2}"
            logs.append(partial(time_page, editor.server, middle))

        for name, works in [("versions", versions), ("the change log", logs)]:
            small, large = bench.in_turn(101, *works)
            work, beside = f"A page of {name}, among {totals[1]:,}", f"among {totals[0]:,}: {duration(small)}"
            yield Row(work, duration(large), beside, large / small, "at most 1.5 times", large <= 1.5 * small)


def delete_and_restore(bench: Bench) -> Iterator[Row]:
    """deleting and restoring what holds 5,000 requests"""
    count = bench.count(5_000)
    requests = [{"name": f"item {number}", "request": "http://127.0.0.1:0/"} for number in range(count)]
    file = {"info": {"name": "bench", "schema": POSTMAN_SCHEMA}, "item": [{"name": "all", "item": requests}]}

    with Server(bench.directory) as server:
        workspace = server.create("workspaces", name="bench")
        project = server.call("POST", f"workspaces/{workspace}/import", file)["projectId"]
        [folder] = server.items(f"projects/{project}/folders")
        environment = server.create(f"projects/{project}/environments", name="bench")
        for request in server.items(f"projects/{project}/requests"):
            server.call("PATCH", f"requests/{request['id']}", {"projectEnvironmentId": environment})

        def both(collection: str, thing: str) -> float:
            deleting = server.timed("DELETE", f"{collection}/{thing}")
            return deleting.seconds + server.timed("POST", f"bin/{thing}/restore").seconds

        for what, work in [
            (f"a project of {count:,} requests", partial(both, "projects", project)),
            (f"a folder of {count:,} requests", partial(both, "folders", folder["id"])),
            (f"an environment that {count:,} requests select", partial(both, "environments", environment)),
        ]:
            [seconds] = bench.in_turn(5, work)
            yield Row(f"Deleting and restoring {what}", duration(seconds), target="under 1 s", met=seconds < 1)


class Follower:
    """What an open page listens to."""

    def __init__(self, server: Server) -> None:
        self.connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=60)
        self.connection.request("GET", "/api/v1/activity", headers={"Authorization": f"Bearer {TOKEN}"})
        self.stream = self.connection.getresponse()

    def wait_for(self, event: str) -> Json:
        while (line := self.stream.readline()) != f"event: {event}\n".encode():
            check(line, f"the stream ended before `{event}`")
        return json.loads(self.stream.readline().removeprefix(b"data: "))

    def close(self) -> None:
        self.connection.close()


def processor_seconds(server: Server) -> float:
    threads = Path(f"/proc/{server.process.pid}/task").glob("*/schedstat")
    return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e9


def idle_load(server: Server, seconds: float) -> float:
    """The share of one core that the server uses while nothing happens."""
    before = processor_seconds(server)
    time.sleep(seconds)
    return (processor_seconds(server) - before) / seconds


def followers(bench: Bench) -> Iterator[Row]:
    """fifty open pages: their cost while nothing happens, and how soon they hear of a save"""
    with Server(bench.directory) as server, ExitStack() as stack:
        editor = Editor(server)
        pages: list[Follower] = []
        loads = []
        for count in [1, FOLLOWERS]:
            added = [stack.enter_context(closing(Follower(server))) for _ in range(count - len(pages))]
            for page in added:
                page.wait_for("ready")
            pages += added
            loads.append(idle_load(server, bench.count(3)))

        one, many = loads
        work = f"The server's load with {FOLLOWERS} idle pages"
        yield Row(work, f"{many:.2%} of a core", f"with one: {one:.2%}", many / one, "at most 2 times", many <= 2 * one)

        def save_and_hear() -> float:
            start = time.perf_counter()
            editor.save_request()
            for page in pages:
                check(page.wait_for("change")["targetId"] == editor.request, "a page heard of something else")
            return time.perf_counter() - start

        # Each save follows right on a look at the database, so this is the longest wait.
        [seconds] = bench.in_turn(15, save_and_hear)
        work = f"From a save until {FOLLOWERS} pages have heard of it"
        yield Row(work, duration(seconds), target="under 0.5 s", met=seconds < 0.5)

"""`hushpost run` beside the same work in other tools."""

import shutil
from collections.abc import Callable, Iterator
from xml.etree import ElementTree

from speed.bench import Bench, Row, duration
from speed.workload import SECRET, Workload
from support import Server, binary, check, program, version

REQUESTS = 1_000


def on_a_server(bench: Bench) -> Iterator[Row]:
    """a project on a server, with a secret and every execution stored, against hurl"""
    work = Workload(bench, bench.count(REQUESTS))
    hurl = work.hurl()
    with Server(bench.directory / "data") as server:
        project, _ = work.save(server)

        def hushpost() -> float:
            elapsed = work.time([binary(), "run", "bench/bench"], server.client())
            run = server.items(f"projects/{project}/runs?limit=1")[0]
            stored = sum(len(it["assertions"]) == 1 for it in server.pages(f"runs/{run['id']}/executions"))
            check(stored == work.size, f"history has {stored} of {work.size} executions")
            return elapsed

        ours, theirs = bench.in_turn(9, hushpost, lambda: work.time(hurl))
    beside, target = f"hurl {version(hurl[0])}: {duration(theirs)}", "less than its time"
    what = f"`hushpost run` of {work.size:,} requests on a server"
    yield Row(what, duration(ours), beside, ours / theirs, target, ours < theirs)


def postman_file(bench: Bench) -> Iterator[Row]:
    """a Postman file with a status test and a pm.expect in each request, against newman and against the bare file"""
    work = Workload(bench, bench.count(REQUESTS))
    newman, tested, plain = [program("newman"), *work.postman(True)], work.hushpost(True), work.hushpost(False)
    work.time([*tested, "-r", "junit", "--reporter-junit-export", "report.xml"])
    cases = ElementTree.parse(bench.directory / "report.xml").iter("testcase")
    ran = sum("it is the item" in case.get("name", "") for case in cases)
    check(ran == work.size, f"hushpost ran {ran} of {work.size} scripts")

    # newman takes long enough to be steady in one pass.
    theirs = work.time(newman)
    ours, bare = bench.in_turn(7, lambda: work.time(tested), lambda: work.time(plain))
    beside, target = f"newman {version(newman[0])}: {duration(theirs)}", "at least 40 times its speed"
    what = f"A Postman file of {work.size:,} requests, each with a status test and a `pm.expect` on the JSON"
    yield Row(what, duration(ours), beside, theirs / ours, target, theirs >= 40 * ours)
    cost, beside = (ours - bare) / work.size, f"the file without scripts: {duration(bare)}"
    yield Row("What that script adds to a request", duration(cost), beside, None, "under 0.4 ms", cost < 0.0004)


def cold(bench: Bench) -> Iterator[Row]:
    """one request from a file in a new process, against hurl"""
    work = Workload(bench, 1)
    hurl, plain, tested = work.hurl(), work.hushpost(False), work.hushpost(True)
    ours, scripted, theirs = bench.in_turn(
        25, lambda: work.time(plain), lambda: work.time(tested), lambda: work.time(hurl)
    )
    beside, target = f"hurl: {duration(theirs)}", "at most 3 times its time"
    yield Row("One request from a file, cold", duration(ours), beside, ours / theirs, target, ours <= 3 * theirs)
    yield Row("The same with those tests", duration(scripted), beside, scripted / theirs)


def others(bench: Bench) -> Iterator[Row]:
    """the Postman file against ab, httpyac and Bruno, where they are installed"""
    work = Workload(bench, bench.count(REQUESTS))
    tested = work.hushpost(True)

    def ab() -> float:
        # It repeats one URL, with no variable and no assertion: the floor for any client.
        with bench.nginx.expecting(work.arrivals()[:1] * work.size):
            header = f"Authorization: Bearer {SECRET}"
            return bench.time(["ab", "-k", "-n", str(work.size), "-H", header, f"{bench.nginx.url}/v1/items/0"])

    peers: dict[str, Callable[[], float]] = {
        "ab": ab,
        "httpyac": lambda: work.time(work.httpyac()),
        "bru": lambda: work.time(work.bru()),
    }
    for name, peer in peers.items():
        if shutil.which(name):
            [ours], theirs = bench.in_turn(3, lambda: work.time(tested)), peer()
            label = name if name == "ab" else f"{name} {version(name)}"
            yield Row(
                f"The Postman file, as a multiple of the speed of {name}",
                duration(ours),
                f"{label}: {duration(theirs)}",
                theirs / ours,
            )

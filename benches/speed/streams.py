"""Followed streams: how soon a message is passed on, and what idle and flooding ones cost."""

import json
import resource
import socket
import statistics
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, suppress

from speed.bench import Bench, Row, duration, memory_row, peak_memory, resident_memory
from speed.stream_ends import PROTOCOLS, Caller, Protocol, Target
from speed.workload import Workload
from support import Server, check, scratch, wait_for

SECRETS = [f"fake-stream-secret-number-{number}" for number in range(5)]
MASK = "********"
# Each message then finds the server at rest, as the tokens of a language model do.
SECONDS_BETWEEN_MESSAGES = 0.005
FLOOD_BYTES = 1_000_000_000


class Streams(ExitStack):
    """A saved request with secrets in reach, and its open executions."""

    def __init__(self, server: Server, protocol: Protocol) -> None:
        super().__init__()
        self.server = server
        self.target = self.enter_context(closing(Target(protocol)))
        _, project = server.project("streams")
        self.history = f"projects/{project}/executions"
        for number, secret in enumerate(SECRETS):
            server.variable(project, f"key{number}", secret, secret=True)
        self.request = server.create(
            f"projects/{project}/requests",
            name="stream",
            url=self.target.url,
            auth={"type": "bearer", "token": "{{key0}}"},
            settings={"timeoutMs": 600_000},
        )

    def open(self) -> tuple[socket.socket, Caller]:
        caller = self.enter_context(closing(Caller(self.server, self.request)))
        sender = self.enter_context(self.target.accept())
        check(caller.next("head")["stream"], "the reply was not taken for a stream")
        return sender, caller


def pass_on(protocol: Protocol, sender: socket.socket, caller: Caller) -> float:
    """The seconds from the target's write until the caller has read the message."""
    text = json.dumps({"delta": "lorem ipsum " * 15, "echo": SECRETS[0]})
    wrapped = protocol.wrap(text)

    start = time.perf_counter()
    sender.sendall(wrapped)
    message = caller.next("message")
    elapsed = time.perf_counter() - start

    check(message["data"] == text.replace(SECRETS[0], MASK), f"another message arrived: {message}")
    return elapsed


def message_delay(bench: Bench) -> Iterator[Row]:
    """the time from a streamed message until a caller who follows the events has it"""
    for protocol in PROTOCOLS:
        delays = []
        with scratch() as data, Server(data) as server, Streams(server, protocol) as streams:
            sender, caller = streams.open()
            for _ in range(bench.count(1_000)):
                time.sleep(SECONDS_BETWEEN_MESSAGES)
                delays.append(pass_on(protocol, sender, caller))

        p99 = statistics.quantiles(delays, n=100, method="inclusive")[98]
        for which, seconds in {"median": statistics.median(delays), "p99": p99}.items():
            work = f"From the target to the caller, {protocol.name}, {which}"
            yield Row(work, duration(seconds), target="under 5 ms", met=seconds < 0.005)


def allow_many_connections() -> None:
    """Each stream takes two files here and two in the server, which inherits the limit."""
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))


class SmallExecution:
    def __init__(self, bench: Bench, server: Server) -> None:
        self.server = server
        _, [self.request] = Workload(bench, 1).save(server)
        # The first one fills caches.
        self.seconds()

    def seconds(self) -> float:
        reply = self.server.timed("POST", f"requests/{self.request}/execute", {})
        check(reply.json()["outcome"] == "completed", f"a small execution did not complete: {reply}")
        return reply.seconds


def idle_rows(bench: Bench, protocol: Protocol, busy: Server, quiet: Server) -> Iterator[Row]:
    count = bench.count(500)
    beside_streams, alone = SmallExecution(bench, busy), SmallExecution(bench, quiet)
    with Streams(busy, protocol) as streams:
        before = resident_memory(busy.process.pid)
        opened = [streams.open() for _ in range(count)]
        for sender, caller in opened:
            pass_on(protocol, sender, caller)

        slow, fast = bench.in_turn(500, beside_streams.seconds, alone.seconds)
        added = resident_memory(busy.process.pid) - before
        # This shows that all of them were open throughout.
        for sender, caller in opened:
            pass_on(protocol, sender, caller)

    yield memory_row(f"Added memory for {count} idle {protocol.name} streams", added, 100)
    # The margin is for the difference between two servers that do the same.
    work, beside = "A small execution beside them", f"with none: {duration(fast)}"
    yield Row(work, duration(slow), beside, slow / fast, "at most 1.15 times", slow <= 1.15 * fast)


def idle(bench: Bench) -> Iterator[Row]:
    """500 idle followed streams: their memory, and a small execution beside them"""
    allow_many_connections()
    for protocol in PROTOCOLS:
        with scratch() as data, Server(data / "busy") as busy, Server(data / "quiet") as quiet:
            yield from idle_rows(bench, protocol, busy, quiet)


def send_until_hung_up_on(sender: socket.socket, message: bytes) -> None:
    batch = message * (1_000_000 // len(message))
    with suppress(ConnectionError):
        for _ in range(FLOOD_BYTES // len(batch)):
            sender.sendall(batch)


def flood_memory(bench: Bench, protocol: Protocol, size: int) -> int:
    flags = ["--max-response", "200KiB"] if bench.trial else []
    with scratch() as data, Server(data, *flags) as server, Streams(server, protocol) as streams:
        sender, caller = streams.open()
        send_until_hung_up_on(sender, protocol.wrap("x" * size))

        # A list leaves the messages out, so that asking takes no memory of its own.
        [execution] = wait_for("the execution to be stored", lambda: server.items(streams.history), 300)
        check(execution["id"] == caller.execution, "another execution was stored")
        used = peak_memory(server.process.pid)
        check(server.get(f"executions/{caller.execution}")["response"]["truncated"], "the flood was not cut")
        return used


def flood(bench: Bench) -> Iterator[Row]:
    """memory for a stream that offers 1 GB to a caller who does not read"""
    for protocol in PROTOCOLS:
        # Small messages reach the limit on their number first, and large ones that on their bytes.
        for size in [100, 10_000]:
            work = f"Peak memory for an unread {protocol.name} flood of {size:,}-byte messages"
            yield memory_row(work, flood_memory(bench, protocol, size), 300)

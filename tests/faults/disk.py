"""The disk under SQLite fills, and is freed again."""

import errno
import random
import resource
import subprocess
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

from kill import check_file
from ledger import Ledger
from outage import InFlight, check_unavailable, gate
from support import Failure, Refused, Server, check, mock, scratch


def fills(chance: random.Random) -> str:
    """the disk fills and is freed: a small tmpfs, or without the right to mount one, a limit on file size"""
    with scratch() as data, small_disk(data) as mounted, mock() as target, Server(data) as server:
        ledger = Ledger(server, target, chance)
        # Past a limit on file size SQLite sees only a write that failed.
        cause = "disk is full" if mounted else "database"
        for _ in range(3):
            with ThreadPoolExecutor() as pool, gate() as held:
                in_flight = InFlight(server, held, pool)
                with ballast(data, chance.randrange(200_000)) if mounted else size_limit(server):
                    use_up(ledger, cause)
                    held.opened.set()
                    in_flight.check_execution_says_so()
                    check(server.items(f"projects/{ledger.project}/requests"), "a full disk stops reads")
                    check(server.call("POST", f"requests/{ledger.request}/preview", {})["ready"], "it stops previews")
                    check_unavailable(
                        "starting a run", server.send("POST", f"projects/{ledger.project}/runs", {}), cause
                    )
            for step in ledger.steps():
                step()
            ledger.verify(server)
            ledger.settle()
            in_flight.check_run_says_so()
        server.kill()
        check_file(server.database)
    return (
        f"503s, then recovery, 3 times on {'a tmpfs' if mounted else 'a limit on file size'}; kept {ledger.summary()}"
    )


def use_up(ledger: Ledger, cause: str) -> None:
    """SQLite first uses the room inside its files. The largest change goes first, and the smallest last."""
    for step in [ledger.duplicate, ledger.write, ledger.count]:
        try:
            for _ in range(5_000):
                step()
        except Refused as refused:
            check_unavailable(step.__name__, refused.reply, cause)
        else:
            raise Failure(f"{step.__name__} went on succeeding on a full disk")


@contextmanager
def small_disk(directory: Path) -> Iterator[bool]:
    command = ["mount", "-t", "tmpfs", "-o", "size=128m", "tmpfs", str(directory)]
    mounted = subprocess.run(command, capture_output=True, check=False).returncode == 0
    try:
        yield mounted
    finally:
        if mounted:
            subprocess.run(["umount", directory], check=True)


@contextmanager
def ballast(directory: Path, spare: int) -> Iterator[None]:
    """Takes all of the disk but `spare` bytes."""
    path = directory / "ballast"
    with path.open("wb", buffering=0) as file:
        try:
            while True:
                file.write(bytes(1 << 20))
        except OSError as error:
            if error.errno != errno.ENOSPC:
                raise
        file.truncate(file.tell() - spare)
    yield
    path.unlink()


@contextmanager
def size_limit(server: Server) -> Iterator[None]:
    usual = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (0, usual[1]))
    yield
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, usual)

"""What survives a power cut is what was synced. strace shows when that happens."""

import random
import re
from itertools import pairwise
from pathlib import Path

from support import Server, check, mock, program, scratch

SYNC = re.compile(r"f(?:data)?sync\(\d+<([^>]+)>")


def synced_names(trace: Path) -> list[str]:
    return [Path(path).name for path in SYNC.findall(trace.read_text())]


def syncs(_chance: random.Random) -> str:
    """the master key's directory and each edit are synced before they are relied on, and history is not"""
    with scratch() as directory, mock() as target:
        trace = directory / "trace"
        server = Server(directory / "data")
        # With -D the server stays our own child, so it can be killed.
        tracing = [program("strace"), "-D", "-f", "-y", "-e", "trace=fsync,fdatasync", "-o", str(trace)]
        server.command = tracing + server.command

        with server:
            at_start = synced_names(trace)
            # The key is written under another name, and then renamed.
            check(("master.tmp", "data") in pairwise(at_start), f"the key's directory was not synced: {at_start}")

            _, project = server.project("power")
            request = server.create(f"projects/{project}/requests", name="sent", url=target)
            for number in range(20):
                before = len(synced_names(trace))
                server.variable(project, f"v{number}", "value")
                check("hushpost.db-wal" in synced_names(trace)[before:], "an edit was answered before it was synced")

            before = len(synced_names(trace))
            for _ in range(20):
                server.execute(request)
            during_history = len(synced_names(trace)) - before
            check(during_history < 20, "each execution waits for the disk")
    return f"the key's directory and 20 of 20 edits were synced; 20 executions took {during_history} syncs"

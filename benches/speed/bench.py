"""What a part is given, how it times things, and the rows that it gives back."""

import os
import re
import statistics
import subprocess
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from speed.nginx import Nginx
from support import binary, check, environment, version

HEADING = "| Work | Figure | Beside | Ratio | Target | |\n|---|---|---|---|---|---|"


@dataclass
class Row:
    work: str
    figure: str
    beside: str = ""
    ratio: float | None = None
    target: str = ""
    met: bool | None = None

    def markdown(self, met: bool | None) -> str:
        ratio = "" if self.ratio is None else f"{self.ratio:.2f}"
        verdict = {True: "met", False: "**missed**", None: ""}[met]
        return f"| {self.work} | {self.figure} | {self.beside} | {ratio} | {self.target} | {verdict} |"


@dataclass
class Bench:
    nginx: Nginx
    directory: Path
    trial: bool

    def count(self, full: int) -> int:
        return max(1, full // 50) if self.trial else full

    def in_turn(self, rounds: int, *works: Callable[[], float]) -> list[float]:
        """The median of each. They take turns, so that a busy moment on the machine falls on all of them."""
        times = [[work() for work in works] for _ in range(1 if self.trial else rounds)]
        return [statistics.median(column) for column in zip(*times, strict=True)]

    def time(self, command: list[str], settings: dict[str, str] | None = None) -> float:
        """Runs a command, which must succeed. What it prints goes to a file."""
        output = self.directory / "output"
        with output.open("wb") as file:
            settings, start = settings or environment(), time.perf_counter()
            status = subprocess.call(
                command, cwd=self.directory, env=settings, stdin=subprocess.DEVNULL, stdout=file, stderr=file
            )
            elapsed = time.perf_counter() - start
        said = output.read_text(errors="replace")[-600:]
        check(status == 0, f"{Path(command[0]).name} exited with {status}:\n{said}")
        return elapsed

    def write(self, name: str, text: str) -> str:
        path = self.directory / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        return name


def duration(seconds: float) -> str:
    return f"{seconds:.2f} s" if seconds >= 1 else f"{seconds * 1000:.3g} ms"


def memory_row(work: str, used: int, most_mb: int) -> Row:
    return Row(work, f"{used / 1e6:.0f} MB", target=f"at most {most_mb} MB", met=used <= most_mb * 1e6)


def peak_memory(pid: int) -> int:
    """The most bytes that a live process has had resident, plus the same for its children: the script workers."""
    process = Path("/proc", str(pid))
    try:
        own = re.search(r"VmHWM:\s*(\d+) kB", (process / "status").read_text())
        children = [int(it) for listed in process.glob("task/*/children") for it in listed.read_text().split()]
    except (FileNotFoundError, ProcessLookupError):
        return 0
    return (int(own[1]) * 1024 if own else 0) + sum(map(peak_memory, children))


def resident_memory(pid: int) -> int:
    """The bytes that a live process has resident now."""
    status = Path("/proc", str(pid), "status").read_text()
    return int(re.findall(r"VmRSS:\s*(\d+) kB", status)[0]) * 1024


def setting() -> str:
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    processor = model[1] if model else os.uname().machine
    cores = len(os.sched_getaffinity(0))
    return f"hushpost {version(binary())} on {cores} cores of {processor}; load average {os.getloadavg()[0]:.1f}."

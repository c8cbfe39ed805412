"""A PostgreSQL for one benchmark or one fault."""

import os
import shutil
import signal
import subprocess
from pathlib import Path
from typing import Any, Self

from support import MASTER_KEY, free_port, program, wait_for

PASSWORD = "fake-database-password"


def server_settings(url: str) -> dict[str, str]:
    """The environment of a hushpost on that database."""
    return {"HUSHPOST_DATABASE_URL": url, "HUSHPOST_MASTER_KEY": MASTER_KEY}


class Postgres:
    """A cluster of its own, on loopback."""

    def __init__(self, data: Path) -> None:
        self.data, self.port = data, free_port()
        self.programs = Path(program("initdb")).resolve().parent
        self.url = f"postgres://hushpost:{PASSWORD}@127.0.0.1:{self.port}/postgres"
        self.how: dict[str, Any] = {"cwd": data, "stdout": subprocess.DEVNULL}
        if os.geteuid() == 0:
            # PostgreSQL does not run as root.
            shutil.chown(data, "nobody")
            self.how["user"] = "nobody"
        subprocess.run([self.programs / "initdb", "-NU", "hushpost", "-A", "trust", data], check=True, **self.how)

    def start(self) -> None:
        address = ["-h", "127.0.0.1", "-p", str(self.port)]
        command = [str(self.programs / "postgres"), "-D", str(self.data), "-k", "", *address]
        self.process = subprocess.Popen(command, stderr=subprocess.DEVNULL, **self.how)
        ready = [str(self.programs / "pg_isready"), "-U", "hushpost", "-d", "postgres", *address]
        wait_for("PostgreSQL to start", lambda: subprocess.run(ready, check=False, **self.how).returncode == 0)

    def query(self, sql: str) -> str:
        command = [str(self.programs / "psql"), "--no-align", "--tuples-only", "--command", sql, self.url]
        return subprocess.run(command, check=True, capture_output=True, text=True).stdout.strip()

    def stop(self, how: signal.Signals = signal.SIGINT) -> None:
        self.process.send_signal(how)
        self.process.wait()

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

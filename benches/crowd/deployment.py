"""The servers that a crowd and a bystander share."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from postgres import Postgres, server_settings
from speed.bench import peak_memory
from support import Server, scratch


@dataclass
class Deployment:
    name: str
    replicas: list[Server]
    postgres: Postgres | None

    @property
    def first(self) -> Server:
        return self.replicas[0]

    def replica(self, turn: int) -> Server:
        """As a load balancer chooses."""
        return self.replicas[turn % len(self.replicas)]

    def restart(self, *added_flags: str) -> None:
        """Also forgets the peak of memory."""
        for replica in self.replicas:
            replica.kill()
        for replica in self.replicas:
            replica.command += added_flags
            replica.start()

    def settle(self) -> None:
        """Writes out what the set-up has left in caches, which would otherwise share the disk with the work."""
        if self.postgres:
            self.postgres.query("VACUUM")
            self.postgres.query("CHECKPOINT")
        os.sync()

    def peak_memory(self) -> int:
        """Of the replica that took most, with its workers."""
        return max(peak_memory(replica.process.pid) for replica in self.replicas)

    def count_executions(self) -> int:
        sql = "SELECT count(*) FROM execution"
        if self.postgres:
            return int(self.postgres.query(sql))
        with closing(sqlite3.connect(self.first.database)) as database:
            return int(database.execute(sql).fetchone()[0])

    def sqlite_bytes(self) -> int:
        files: Iterator[Path] = self.first.database.parent.glob("hushpost.db*")
        return sum(file.stat().st_size for file in files)


@contextmanager
def on_sqlite() -> Iterator[Deployment]:
    with scratch() as data, Server(data) as server:
        yield Deployment("SQLite", [server], None)


@contextmanager
def on_postgres() -> Iterator[Deployment]:
    with scratch() as cluster, scratch() as data, Postgres(cluster) as postgres:
        settings = server_settings(postgres.url)
        with Server(data, **settings) as first, Server(data, **settings) as second:
            yield Deployment("PostgreSQL", [first, second], postgres)

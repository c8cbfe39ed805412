"""The server among an operator's other programs: PgBouncer, PostgreSQL with TLS, and Prometheus."""

import random
import shutil
import socket
import subprocess
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

from ledger import Ledger
from postgres import Postgres, server_settings
from support import Failure, Server, check, free_port, mock, program, scratch, wait_for

PGBOUNCER = """
[databases]
postgres = host=127.0.0.1 port={database_port} user=hushpost
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {port}
unix_socket_dir =
auth_type = any
pool_mode = {mode}
default_pool_size = 40
"""


def check_works(server: Server, chance: random.Random) -> None:
    with server, mock() as target, ThreadPoolExecutor() as pool:
        ledger = Ledger(server, target, chance)
        for _ in range(20):
            list(pool.map(lambda step: step(), ledger.steps()))
        ledger.verify(server)


def check_refuses_to_start(server: Server, advice: str) -> None:
    try:
        with server:
            pass
    except Failure as failure:
        check(advice in str(failure), f"it does not mention {advice}: {failure}")
    else:
        raise Failure(f"it started without {advice}")


@contextmanager
def pgbouncer(postgres: Postgres, mode: str) -> Iterator[str]:
    """Gives the URL of the database behind it."""
    port = free_port()
    configuration = postgres.data / "pgbouncer.ini"
    configuration.write_text(PGBOUNCER.format(database_port=postgres.port, port=port, mode=mode))

    def listens() -> bool:
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    with subprocess.Popen([program("pgbouncer"), configuration], stderr=subprocess.DEVNULL, **postgres.how) as process:
        try:
            wait_for("PgBouncer to listen", listens)
            yield postgres.url.replace(f":{postgres.port}/", f":{port}/")
        finally:
            process.kill()


def behind_a_pooler(chance: random.Random) -> str:
    """PgBouncer, in session mode and in transaction mode"""
    with scratch() as cluster, scratch() as data, Postgres(cluster) as postgres:
        with pgbouncer(postgres, "session") as url:
            check_works(Server(data, **server_settings(url)), chance)
        with pgbouncer(postgres, "transaction") as url:
            check_refuses_to_start(Server(data, **server_settings(url)), "pool_mode = session")
    return "session mode works, and in transaction mode the start says what to set"


def issue_certificate(postgres: Postgres) -> Path:
    """Gives the cluster a certificate for 127.0.0.1, and returns the file of its authority."""
    new = [program("openssl"), "req", "-x509", "-newkey", "rsa:2048", "-noenc"]
    authority = ["-subj", "/CN=Fake authority", "-keyout", "authority.key", "-out", "authority.crt"]
    own = ["-subj", "/CN=database", "-keyout", "server.key", "-out", "server.crt"]
    signed = ["-CA", "authority.crt", "-CAkey", "authority.key"]
    extensions = ["-addext", "subjectAltName=IP:127.0.0.1", "-addext", "basicConstraints=CA:FALSE"]
    for command in [new + authority, new + own + signed + extensions]:
        subprocess.run(command, check=True, capture_output=True, cwd=postgres.data)

    shutil.chown(postgres.data / "server.key", postgres.data.owner())
    with (postgres.data / "postgresql.conf").open("a") as configuration:
        configuration.write("ssl = on\n")
    return postgres.data / "authority.crt"


def private_authority(chance: random.Random) -> str:
    """PostgreSQL with sslmode=verify-full and a certificate of a private authority"""
    with scratch() as cluster, scratch() as data:
        postgres = Postgres(cluster)
        authority = issue_certificate(postgres)
        settings = server_settings(f"{postgres.url}?sslmode=verify-full")
        with postgres:
            check_refuses_to_start(Server(data, **settings), "--ca-cert")
            check_works(Server(data, "--ca-cert", str(authority), **settings), chance)
    return "it works with --ca-cert, and without it the start says so"


def prometheus_reads(chance: random.Random) -> str:
    """Prometheus's own parser and linter read /metrics"""
    with scratch() as data, mock() as target, Server(data) as server:
        for step in Ledger(server, target, chance).steps():
            step()
        metrics = server.timed("GET", "/metrics").body

    linted = subprocess.run([program("promtool"), "check", "metrics"], input=metrics, capture_output=True, check=False)
    check(linted.returncode == 0, f"promtool says: {linted.stderr.decode()}")
    return f"promtool accepts all {metrics.count(b'# TYPE')} metrics"

"""schemathesis over the OpenAPI document.

--deny-net leaves the server only 127.0.0.1, but a name is looked up before it is judged. So generated text must never
become the host of a call. Each class of operations.py gets a server of its own, so that none is asked to call a
generated address that it has stored. In a call that sends, the hooks pin each address to the mock.

In case that has a gap, it all runs in a network namespace with only loopback, where any lookup fails the fault.
"""

import json
import os
import random
import sqlite3
import subprocess
import sys
from contextlib import closing
from ipaddress import ip_network
from pathlib import Path
from typing import NamedTuple

from isolation import no_lookups, run_isolated
from operations import CLASSES, check_all_are_classed
from support import ROOT, TOKEN, Failure, Json, Server, Visit, binary, check, environment, mock, program, scratch
from things import Things

CHECKS = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"
ONLY_REFUSED = {
    # They take a provider's consent.
    "finish_authorization",
    "finish_unsaved_authorization",
    # They take an execution in flight, and then answer with no body.
    "cancel_execution",
    "send_message",
    # It takes a WebSocket.
    "link_connector",
    # It takes an account with an email, which the administrator is not.
    "set_password",
}
#: schemathesis would wait for the end of the reply.
ENDLESS = {"follow_activity"}
#: An id from one operation's reply would let another change its things.
CONFIGURATION = """
phases.coverage.extra-data-sources.responses = false
phases.fuzzing.extra-data-sources.responses = false
"""


class Call(NamedTuple):
    operation: str
    status: int


def holds(chance: random.Random) -> str:
    """schemathesis finds no 500 and no reply outside its schema (SCHEMA_EXAMPLES for each operation, default 20)"""
    document = subprocess.run([binary(), "openapi"], env=environment(), capture_output=True, check=True).stdout
    check_all_are_classed(json.loads(document))
    return run_isolated(__file__, str(chance.randrange(1 << 32)))


def explore_all(seed: int) -> str:
    calls: list[Call] = []
    problems = []
    for operations in CLASSES:
        try:
            with no_lookups():
                calls += explore(operations - ENDLESS, seed)
        except Failure as failure:
            problems.append(str(failure))

    tried = {call.operation for call in calls}
    accepted = [call for call in calls if call.status < 400]
    if shallow := tried - {call.operation for call in accepted} - ONLY_REFUSED:
        problems.append(f"these never succeeded, so their replies were not checked: {', '.join(sorted(shallow))}")
    check(not problems, "\n".join(problems))
    return f"{len(calls)} calls to {len(tried)} operations, {len(accepted)} of them accepted; no name was looked up"


def explore(operations: set[str], seed: int) -> list[Call]:
    with scratch() as data, mock(answer_as_target) as target, mock(answer_as_provider) as provider:
        with confined_server(data, provider) as server:
            made = {use: Things(server, target).with_history() for use in ["GET", "clear_cookie"]}
            settings = {"port": server.port, "target": target, "seed": seed, "made": made}
            run_schemathesis(operations, settings, data)
            check_history_stays_at(target, server.database)

        lines = (data / "calls").read_text().splitlines()
    return [Call(operation, int(status)) for operation, status in map(str.split, lines)]


def confined_server(data: Path, provider: str) -> Server:
    """It connects only to the mocks' address, and has no identity of the machine's to lend."""
    other_addresses = [*ip_network("0.0.0.0/0").address_exclude(ip_network("127.0.0.1/32")), ip_network("::/0")]
    flags = [f"--deny-net={addresses}" for addresses in other_addresses]
    flags += ["--oidc-issuer", provider, "--oidc-client-id", "fake-client"]
    flags += ["--kubernetes-token-file", str(data / "no-token")]
    return Server(data, *flags, AWS_EC2_METADATA_DISABLED="true")


def answer_as_target(visit: Visit) -> None:
    visit.rfile.read(int(visit.headers.get("Content-Length", "0")))
    visit.answer(headers={"Set-Cookie": "flavour=plain"})


def answer_as_provider(visit: Visit) -> None:
    """One answer serves as the discovery document and as its empty list of keys."""
    issuer = f"http://{visit.headers['Host']}"
    document = {
        "issuer": issuer,
        "authorization_endpoint": f"{issuer}/authorize",
        "token_endpoint": f"{issuer}/token",
        "jwks_uri": f"{issuer}/keys",
        "response_types_supported": ["code"],
        "subject_types_supported": ["public"],
        "id_token_signing_alg_values_supported": ["RS256"],
        "keys": [],
    }
    visit.answer(json.dumps(document).encode())


def run_schemathesis(operations: set[str], settings: Json, directory: Path) -> None:
    configuration = directory / "schemathesis.toml"
    configuration.write_text(CONFIGURATION)

    command = [program("schemathesis"), "--config-file", str(configuration)]
    command += ["run", f"http://127.0.0.1:{settings['port']}/api/v1/openapi.json"]
    command += [f"--include-operation-id={operation}" for operation in sorted(operations)]
    command += ["--checks", CHECKS, "--header", f"Authorization: Bearer {TOKEN}", "--max-redirects", "0"]
    command += ["--phases", "coverage,fuzzing", "--max-examples", os.environ.get("SCHEMA_EXAMPLES", "20")]
    command += ["--seed", str(settings["seed"]), "--generation-database", "none", "--suppress-health-check", "all"]
    command += ["--no-shrink", "--warnings", "off", "--request-timeout", "120", "--no-color"]
    variables = environment(
        SCHEMATHESIS_HOOKS="schema_hooks",
        PYTHONPATH=os.pathsep.join([str(ROOT / "tests/faults"), str(ROOT / "benches")]),
        SCHEMA_SETTINGS=json.dumps(settings),
    )

    done = subprocess.run(command, cwd=directory, env=variables, capture_output=True, text=True, check=False)
    check(done.returncode == 0, f"schemathesis says:\n{done.stdout}{done.stderr}")


def check_history_stays_at(target: str, database_file: Path) -> None:
    with closing(sqlite3.connect(database_file)) as database:
        urls = {json.loads(row[0])["request"]["url"] for row in database.execute("SELECT record FROM execution")}
    strays = [url for url in urls if url and not url.startswith(target)]
    check(not strays, f"generated text became the address of a request: {strays[:1]}")


if __name__ == "__main__":
    try:
        print(explore_all(int(sys.argv[1])))
    except Failure as failure:
        sys.exit(str(failure))

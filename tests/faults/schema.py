"""schemathesis over the OpenAPI document.

--deny-net stops every connection, but a name is looked up before it is judged. So generated text must never become
the host of a call. Operations that send get a server of their own, on which nothing can be edited, and the hooks pin
their drafts. The other server stores any URL, and is never asked to send one. A reveal asks a secret store, but each
operation that writes has its own workspace, so none meets a generated store or reference.
"""

import json
import os
import random
import sqlite3
import subprocess
from collections import defaultdict
from contextlib import ExitStack, closing
from pathlib import Path

from support import TOKEN, Server, Visit, check, environment, mock, program, scratch
from things import SENDING, Things

CHECKS = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"
#: Their success takes a provider's consent, or an account with an email, which the administrator is not.
ONLY_REFUSED = {"finish_authorization", "start_authorization", "set_password"}
#: The server has no sign-on provider.
ONLY_REFUSED |= {"start_sign_on", "finish_sign_on"}
#: schemathesis would wait for the end of the reply.
ENDLESS = ["follow_activity"]


def holds(chance: random.Random) -> str:
    """schemathesis finds no 500 and no reply outside its schema (SCHEMA_EXAMPLES for each operation, default 20)"""
    statuses: dict[str, list[int]] = defaultdict(list)
    for selection in ["include", "exclude"]:
        for operation, status in explore(selection, chance.randrange(1 << 32)):
            statuses[operation].append(status)
    shallow = {operation for operation, seen in statuses.items() if min(seen) >= 300} - ONLY_REFUSED
    check(not shallow, f"these never succeeded, so their replies were not checked: {', '.join(sorted(shallow))}")
    calls = [status for seen in statuses.values() for status in seen]
    return f"{len(calls)} calls to {len(statuses)} operations, {sum(status < 300 for status in calls)} of them accepted"


def explore(selection: str, seed: int) -> list[tuple[str, int]]:
    """Tries the operations that send, or all the others. Returns each call's operation and status."""
    schemathesis, reached = program("schemathesis"), list[Visit]()

    def answer(visit: Visit) -> None:
        reached.append(visit)
        visit.answer(headers={"Set-Cookie": "flavour=plain"})

    with scratch() as data, mock(answer) as target, ExitStack() as stack:
        with Server(data) as server:
            made = {use: Things(server, target).with_history() for use in ["GET", "clear_cookie"]}
        reached.clear()
        server = stack.enter_context(Server(data, "--deny-net", "0.0.0.0/0", "--deny-net", "::/0"))
        command = [schemathesis, "run", f"http://127.0.0.1:{server.port}/api/v1/openapi.json"]
        command += [f"--{selection}-operation-id={operation}" for operation in SENDING]
        command += [f"--exclude-operation-id={operation}" for operation in ENDLESS]
        command += ["--checks", CHECKS, "--header", f"Authorization: Bearer {TOKEN}", "--max-redirects", "0"]
        command += ["--phases", "coverage,fuzzing", "--max-examples", os.environ.get("SCHEMA_EXAMPLES", "20")]
        command += ["--seed", str(seed), "--generation-database", "none", "--suppress-health-check", "all"]
        command += ["--no-shrink", "--warnings", "off", "--request-timeout", "120", "--no-color"]
        here = Path(__file__).resolve().parent
        settings = environment(
            SCHEMATHESIS_HOOKS="schema_hooks",
            PYTHONPATH=os.pathsep.join([str(here), str(here.parents[1] / "benches")]),
            PYTHONDONTWRITEBYTECODE="1",
            SCHEMA_SETTINGS=json.dumps({"port": server.port, "target": target, "seed": seed, "made": made}),
        )
        done = subprocess.run(command, cwd=data, env=settings, capture_output=True, text=True, check=False)
        check(done.returncode == 0, f"schemathesis says:\n{done.stdout}{done.stderr}")
        check(not reached, "a request got past --deny-net")
        with closing(sqlite3.connect(server.database)) as database:
            urls = {json.loads(row[0])["request"]["url"] for row in database.execute("SELECT record FROM execution")}
        strays = [url for url in urls if url and not url.startswith(target)]
        check(not strays, f"generated text became the address of a request: {strays[:1]}")
        return [(name, int(status)) for name, status in map(str.split, (data / "calls").read_text().splitlines())]

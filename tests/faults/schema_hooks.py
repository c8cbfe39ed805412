"""Loaded by schemathesis. Gives most calls real ids and names, and keeps generated text out of what is sent."""

import json
import os
import random
import re
import uuid
from pathlib import Path
from typing import Any

import schemathesis

from support import TOKEN, Api, Json
from things import SENDING, Things

settings = json.loads(os.environ["SCHEMA_SETTINGS"])
api, target, chance = Api(settings["port"]), settings["target"], random.Random(settings["seed"])
#: Each operation that changes things has its own, so that none spoils another's.
worlds: dict[str, Things] = {}
accepted: set[str] = set()

#: Bodies that a generator is unlikely to find, sent until one is accepted.
UNGUESSABLE: dict[str, Json] = {
    "create_group_mapping": {"group": "staff", "role": "viewer"},
    "create_service_token": {"name": "robot", "role": "viewer"},
    "create_variable": {"name": "plain", "value": "1"},
    "import_file": b"curl http://127.0.0.1/never-sent",
    "open_session": {"token": TOKEN},
    "parse_curl": "curl http://127.0.0.1/never-sent",
    "set_sign_on_lists": {"domains": ["example.test"], "groups": ["staff"]},
}
LINKS = {
    "folderId": "folders",
    "parentId": "folders",
    "projectEnvironmentId": "environments",
    "projectId": "projects",
    "releaseId": "releases",
    "set": "libraries",
}


def name_of(case: Any) -> str:
    return str(case.operation.definition.raw["operationId"])


@schemathesis.hook
def before_call(context: Any, case: Any, kwargs: Any) -> None:
    operation = name_of(case)
    made = settings["made"].get(operation) or settings["made"].get(case.operation.method.upper())
    if operation not in worlds or case.method == "DELETE":
        worlds[operation] = Things(api, target, made)
    things, untried = worlds[operation], operation not in accepted
    # Now and then a generated id is left in, to see the 404.
    if untried or chance.random() < 0.9:
        for kind, parameter in re.findall(r"([\w-]+)/\{(\w+)\}", case.path):
            case.path_parameters[parameter] = things.id(kind)
    if untried or chance.random() < 0.6:
        case.headers.pop("If-Match", None)
        make_plausible(case.query, things)
        make_plausible(case.body, things)
    if untried and operation in UNGUESSABLE:
        case.body = UNGUESSABLE[operation]
    if operation in SENDING:
        pin(case.body)


@schemathesis.hook
def after_call(context: Any, case: Any, response: Any) -> None:
    if response.status_code < 300:
        accepted.add(name_of(case))
    with Path("calls").open("a") as calls:
        print(name_of(case), response.status_code, file=calls)


def make_plausible(fields: Json, things: Things) -> None:
    """Mends what the schema cannot say, such as the rule for names, so that the call reaches the code beyond."""
    if not isinstance(fields, dict):
        return
    unique = uuid.UUID(int=chance.getrandbits(128)).hex
    plausible = {"name": f"n{unique}", "version": unique, "email": f"{unique}@example.test", "method": "POST"}
    plausible |= dict.fromkeys(["url", "endpoint", "redirectUri"], target)
    plausible |= dict.fromkeys(["password", "token", "accessKey", "secretKey"], "a-long-fake-credential")
    for key, value in list(fields.items()):
        if key in LINKS and value:
            fields[key] = things.id(LINKS[key])
        elif key in ["workspaceEnvironmentId", "expect"]:
            del fields[key]
        elif key in plausible and isinstance(value, str):
            fields[key] = plausible[key]


def pin(value: Json) -> None:
    """A draft keeps the saved URL, and has no script and no token endpoint. A run stays short."""
    if isinstance(value, list):
        for item in value:
            pin(item)
    elif isinstance(value, dict):
        for key in ["url", "scripts"]:
            value.pop(key, None)
        # The server can also read an object from a list of its fields.
        for key in ["call", "draft", "auth"]:
            if isinstance(value.get(key), list):
                del value[key]
        if value.get("type") == "oauth2" or "tokenUrl" in value or "authUrl" in value:
            value["tokenUrl"] = value["authUrl"] = target
        if isinstance(value.get("iterations"), int) and 3 < value["iterations"] <= 1_000_000:
            value["iterations"] = 3
        for item in value.values():
            pin(item)

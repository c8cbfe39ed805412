"""Loaded by schemathesis. Gives most calls real ids and names, and keeps generated text out of what is sent."""

import json
import os
import random
import re
import uuid
from functools import partial
from pathlib import Path
from typing import Any

import schemathesis

from operations import FETCHING, NOT_SENDING
from support import TOKEN, Api, Json
from things import Things

settings = json.loads(os.environ["SCHEMA_SETTINGS"])
api, target, chance = Api(settings["port"]), settings["target"], random.Random(settings["seed"])
#: Each operation that changes things has its own, so that none spoils another's.
worlds: dict[str, Things] = {}
accepted: set[str] = set()

OAUTH = {"type": "oauth2", "grant": "authorizationCode", "clientId": "fake-client"}
CONSENT_START = {"call": {"draft": {"auth": OAUTH}}, "redirectUri": target}
SPEC = {"openapi": "3.1.0", "info": {"title": "Orders", "version": "1"}, "paths": {"/orders": {"get": {}}}}
#: Bodies that a generator is unlikely to find, sent until one is accepted.
UNGUESSABLE: dict[str, Json] = {
    "approve_login": {"hash": "0" * 64, "name": "laptop"},
    "create_gateway": {"name": "gateway", "url": target},
    "create_secret_store": {"kind": "vault", "url": target, "token": "fake-token"},
    "create_group_mapping": {"group": "staff", "role": "viewer"},
    "create_service_token": {"name": "robot", "role": "viewer"},
    "create_variable": {"name": "plain", "value": "1"},
    "import_file": b"curl http://127.0.0.1/never-sent",
    "open_session": {"token": TOKEN},
    "parse_curl": "curl http://127.0.0.1/never-sent",
    "replace_secret_store": {"kind": "vault", "url": target, "token": "fake-token"},
    "set_sign_on_lists": {"domains": ["example.test"], "groups": ["staff"]},
    "start_authorization": CONSENT_START,
    "start_unsaved_authorization": CONSENT_START,
    "sync_spec": json.dumps(SPEC).encode(),
}
TAKING_FILES = {"diff_files", "pull_files", "push_files", "push_new_project"}
#: They refuse a token.
DECIDING = {"approve", "deny"}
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
    if untried and operation in TAKING_FILES:
        case.body = {"folder": things.files()}
    if operation in DECIDING:
        kwargs["auth"] = partial(use_session, things.editors_cookie())
    if operation not in NOT_SENDING:
        pin(case)


@schemathesis.hook
def after_call(context: Any, case: Any, response: Any) -> None:
    if response.status_code < 400:
        accepted.add(name_of(case))
    with Path("calls").open("a") as calls:
        print(name_of(case), response.status_code, file=calls)


def use_session(cookie: str, request: Any) -> Any:
    request.headers.pop("Authorization", None)
    request.headers["Cookie"] = cookie
    return request


def make_plausible(fields: Json, things: Things) -> None:
    """Mends what the schema cannot say, such as the rule for names, so that the call reaches the code beyond."""
    if not isinstance(fields, dict):
        return
    unique = uuid.UUID(int=chance.getrandbits(128)).hex
    plausible = {"name": f"n{unique}", "version": unique, "email": f"{unique}@example.test", "method": "POST"}
    plausible |= dict.fromkeys(["url", "endpoint", "authority", "redirectUri"], target)
    plausible |= dict.fromkeys(["password", "token", "accessKey", "secretKey"], "a-long-fake-credential")
    for key, value in list(fields.items()):
        if key in LINKS and value:
            fields[key] = things.id(LINKS[key])
        elif key in ["workspaceEnvironmentId", "expect"]:
            del fields[key]
        elif key in plausible and isinstance(value, str):
            fields[key] = plausible[key]


def pin(case: Any) -> None:
    """Leaves the mock as the only host that the call names."""
    if case.query and "url" in case.query:
        case.query["url"] = target
    if name_of(case) in FETCHING:
        return

    # The server can also read an object from a list of its fields, and bytes could be any JSON.
    if isinstance(case.body, list):
        case.body = []
    elif isinstance(case.body, bytes):
        case.body = b"{"
    pin_fields(case.body)


def pin_fields(value: Json) -> None:
    """A draft and its token endpoint lead to the mock, and it has no script. A run stays short."""
    if isinstance(value, list):
        for item in value:
            pin_fields(item)
    elif isinstance(value, dict):
        value.pop("scripts", None)
        for key in ["call", "draft", "auth"]:
            if isinstance(value.get(key), list):
                del value[key]
        if isinstance(value.get("draft"), dict):
            value["draft"]["url"] = f"{target}/"
        if value.get("type") == "oauth2" or "tokenUrl" in value or "authUrl" in value:
            value["tokenUrl"] = value["authUrl"] = f"{target}/"
        if isinstance(value.get("iterations"), int) and 3 < value["iterations"] <= 1_000_000:
            value["iterations"] = 3
        for item in value.values():
            pin_fields(item)

"""Real things for schemathesis to name, so that its calls get past 404."""

import http.client
import json
import uuid
from collections.abc import Callable
from contextlib import closing

from support import TOKEN, Api, check

#: What the lists should hold.
LISTED = """
    executions runs cookies environments folders gateways libraries releases variables members group-mappings tokens
    uploads secret-stores loans sessions bin approvals
"""


class Things:
    """One of each kind of thing, by the word that stands before its id in a path."""

    def __init__(self, api: Api, target: str, made: dict[str, str] | None = None) -> None:
        self.api, self.target = api, target
        self.made = made or {}

    def id(self, kind: str) -> str:
        if kind not in self.made:
            self.made[kind] = self.make(kind)
        return self.made[kind]

    def make(self, kind: str) -> str:
        api, name = self.api, f"thing{uuid.uuid4().hex}"

        def inside(parent: str, **fields: object) -> Callable[[], str]:
            return lambda: api.create(f"{parent}/{self.id(parent)}/{kind}", **fields)

        def session() -> str:
            api.call("POST", "sessions", {"token": TOKEN})
            return str(api.items("sessions")[-1]["id"])

        def store() -> str:
            # Each address is given, since the defaults are those of AWS and Azure.
            stores = f"workspaces/{self.id('workspaces')}/secret-stores"
            api.create(stores, kind="aws-sm", accessKey=name, secretKey=name, endpoint=self.target)
            client = {"tenantId": name, "clientId": name, "clientSecret": name}
            api.create(stores, kind="azure-kv", authority=self.target, endpoint=self.target, **client)
            return api.create(stores, kind="vault", url=self.target, token=name)

        def loan() -> str:
            # Not AWS's chain, which finds its own hosts.
            terms = {"auth": "kubernetes", "role": "fake", "prefix": "vault://secret/data/fake/"}
            stores = f"workspaces/{self.make('workspaces')}/secret-stores"
            return api.create(stores, kind="vault", url=self.target, **terms)

        def approval() -> str:
            fields = {"name": name, "role": "runner", "limits": {"approval": "all"}}
            token = api.call("POST", f"workspaces/{self.id('workspaces')}/tokens", fields)["token"]
            return str(Api(api.port, token).execute(self.id("requests"))["approvalId"])

        def member() -> str:
            api.call("PUT", f"workspaces/{self.id('workspaces')}/members/{self.id('users')}", {"role": "viewer"})
            return self.id("users")

        def output() -> str:
            api.call("POST", f"projects/{self.id('projects')}/outputs", {"name": name, "value": "1"})
            return str(api.items(f"projects/{self.id('projects')}/outputs")[0]["id"])

        def run() -> str:
            return str(
                api.finished(api.create(f"projects/{self.id('projects')}/runs", only=[self.id("requests")]))["id"]
            )

        def deleted() -> str:
            folder = self.make("folders")
            api.call("DELETE", f"folders/{folder}")
            return folder

        makers: dict[str, Callable[[], str]] = {
            "workspaces": lambda: api.create("workspaces", name=name),
            "users": lambda: api.create("users", name=name, email=f"{name}@example.test"),
            "projects": inside("workspaces", name=name),
            "libraries": inside("workspaces", name=name),
            "tokens": inside("workspaces", name=name, role="viewer"),
            "group-mappings": inside("workspaces", group=name, role="viewer"),
            "environments": inside("projects", name=name),
            "folders": inside("projects", name=name),
            "gateways": inside("projects", name=name, url=self.target),
            "requests": inside("projects", name=name, url=f"{self.target}/{{{{path}}}}"),
            "releases": inside("projects", version=name),
            "variables": lambda: api.variable(self.id("projects"), name, "fake-secret-value", secret=True),
            "uploads": lambda: api.call("POST", f"projects/{self.id('projects')}/uploads?name=a", b"a")["id"],
            "executions": lambda: api.execute(self.id("requests"))["id"],
            "scopes": lambda: self.id("projects"),
            "cookies": lambda: api.items(f"projects/{self.id('projects')}/cookies")[0]["id"],
            "versions": lambda: "1",
            "approvals": approval,
            "bin": deleted,
            "loans": loan,
            "outputs": output,
            "members": member,
            "runs": run,
            "secret-stores": store,
            "sessions": session,
        }
        check(kind in makers, f"tests/faults/things.py cannot make one of the {kind}")
        made = makers[kind]()
        if kind == "projects":
            api.variable(made, "path", "somewhere")
            api.create(f"projects/{made}/requests", name="first", url=self.target)
        return made

    def with_history(self) -> dict[str, str]:
        """Makes what only a response can make, and a few things for the lists."""
        fields = {
            "captures": [{"name": "status", "from": "status"}],
            "assertions": [{"from": "status", "op": "eq", "value": 404}],
            "scripts": {"post": "console.log('seen'); pm.test('passes', () => {});"},
        }
        self.api.call("PATCH", f"requests/{self.id('requests')}", fields)
        for kind in LISTED.split():
            self.id(kind)
        return self.made

    def files(self) -> dict[str, str]:
        """The project as a folder."""
        pulled = self.api.call("POST", f"projects/{self.id('projects')}/pull", {"folder": {}})
        return dict(pulled["files"]["write"])

    def editors_cookie(self) -> str:
        """The session of a new editor who came in by a link, as deciding on an approval takes."""
        user = self.make("users")
        self.api.call("PUT", f"workspaces/{self.id('workspaces')}/members/{user}", {"role": "editor"})
        link = self.api.call("POST", f"users/{user}/invite")["inviteUrl"].partition("#")[2]

        body = json.dumps({"link": link, "password": "a-long-fake-password"})
        with closing(http.client.HTTPConnection("127.0.0.1", self.api.port, timeout=180)) as connection:
            connection.request("POST", "/api/v1/sessions", body, {"Content-Type": "application/json"})
            cookie = connection.getresponse().getheader("Set-Cookie", "")
        check(cookie, "an invitation's link opened no session")
        return cookie.partition(";")[0]

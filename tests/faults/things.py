"""Real things for schemathesis to name, so that its calls get past 404."""

import uuid
from collections.abc import Callable

from support import TOKEN, Api, check

#: The operations that send a request.
SENDING = ["execute_request", "start_run", "start_authorization", "finish_authorization"]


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
            return api.create(f"workspaces/{self.id('workspaces')}/{kind}", kind="vault", url=self.target, token=name)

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
            "requests": inside("projects", name=name, url=f"{self.target}/{{{{path}}}}"),
            "releases": inside("projects", version=name),
            "variables": lambda: api.variable(self.id("projects"), name, "fake-secret-value", secret=True),
            "uploads": lambda: api.call("POST", f"projects/{self.id('projects')}/uploads?name=a", b"a")["id"],
            "executions": lambda: api.execute(self.id("requests"))["id"],
            "scopes": lambda: self.id("projects"),
            "cookies": lambda: api.items(f"projects/{self.id('projects')}/cookies")[0]["id"],
            "versions": lambda: "1",
            "bin": deleted,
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
        """Makes what only a response can make, and a few things for the lists. The server must be free to send."""
        fields = {
            "captures": [{"name": "status", "from": "status"}],
            "assertions": [{"from": "status", "op": "eq", "value": 404}],
            "scripts": {"post": "console.log('seen'); pm.test('passes', () => {});"},
        }
        self.api.call("PATCH", f"requests/{self.id('requests')}", fields)
        for kind in ["executions", "runs", "cookies", "environments", "folders", "libraries", "releases", "variables"]:
            self.id(kind)
        for kind in ["members", "group-mappings", "tokens", "uploads", "secret-stores", "sessions", "bin"]:
            self.id(kind)
        return self.made

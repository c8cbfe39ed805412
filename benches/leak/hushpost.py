"""hushpost's two ways to run: a project on a server, and a Postman file."""

from leak.cases import Step
from leak.trial import Places, Trial, contents
from support import Json, Server, binary, environment

REPORTS = {name: f"--reporter-{name.lower()}-export" for name in ["JSON", "JUnit", "HTML"]}
REPORTERS = ["-r", "cli,json,junit,html"]


def request(step: Step) -> Json:
    fields: Json = {"name": "step", "method": step.method, "url": step.url}
    fields["assertions"] = [{"from": "status", "op": "eq", "value": 200}]
    if step.header:
        fields["headers"] = [{"name": "X-Data", "value": step.header}]
    if step.query:
        fields["query"] = [{"name": "data", "value": step.query}]
    if step.form:
        fields["body"] = {"type": "form", "fields": [{"name": "data", "value": step.form}]}
    if step.password:
        fields["auth"] = {"type": "basic", "username": "user", "password": step.password}
    if step.expects:
        fields["assertions"].append({"from": "json", "expr": "$.echo", "op": "eq", "value": step.expects})
    if step.captures:
        fields["captures"] = [{"name": "issued", "from": "json", "expr": "$.issued", "secret": True}]
    return fields


def on_a_server(trial: Trial) -> Places:
    data = trial.directory / "data"
    with Server(data, RUST_LOG="trace") as server:
        _, project = server.project("leaks")
        for name, value in trial.variables().items():
            server.variable(project, name, value)
        server.variable(project, "key", trial.target.key, secret=True)
        for step in trial.case.steps:
            server.create(f"projects/{project}/requests", **request(step))
        command = [binary(), "run", "leaks/leaks", "--verbose", *REPORTERS]
        places = trial.run(command, REPORTS, server.client(RUST_LOG="trace"))
        # Bodies are sealed in the database, so history is also read as a viewer would read it.
        history = [f"executions/{it['id']}" for it in server.items(f"projects/{project}/executions")]
        places["history"] = b"\n".join(server.timed("GET", path).body for path in history)
    return places | {"log": "".join(server.log).encode(), "database": contents(data)}


def from_a_file(trial: Trial) -> Places:
    return trial.run([binary(), *trial.postman(), *REPORTERS], REPORTS, environment(RUST_LOG="trace"))

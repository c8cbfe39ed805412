"""The other tools, each with its own way to mark a secret, its verbose output and the reports that it has built in."""

import json

from leak.cases import WRAPPED, Step
from leak.trial import Places, Trial
from support import program


def hurl(trial: Trial) -> Places:
    """`--secret`, and `redact` on a capture."""
    file = trial.write("leaks.hurl", "\n".join(map(hurl_entry, trial.case.steps)))
    command = [program("hurl"), "--test", "--very-verbose", "--location", "--compressed", file]
    command += [f"--variable={name}={value}" for name, value in trial.addresses().items()]
    command += [f"--secret=key={trial.target.key}"]
    return trial.run(command, {"JSON": "--report-json", "JUnit": "--report-junit", "HTML": "--report-html"})


def hurl_entry(step: Step) -> str:
    parts = [
        (True, f"{step.method} {step.url}"),
        (step.header, f"X-Data: {step.header}"),
        ("wrapped" in step.header, f'[Options]\nvariable: wrapped="{WRAPPED}"'),
        (step.query, f"[Query]\ndata: {step.query}"),
        (step.form, f"[Form]\ndata: {step.form}"),
        (step.password, f"[BasicAuth]\nuser: {step.password}"),
        (True, "HTTP 200"),
        (step.captures, '[Captures]\nissued: jsonpath "$.issued" redact'),
        (step.expects, f'[Asserts]\njsonpath "$.echo" == "{step.expects}"'),
    ]
    return "".join(f"{text}\n" for wanted, text in parts if wanted)


def newman(trial: Trial) -> Places:
    """Variables of the type `secret`."""
    command = [program("newman"), *trial.postman(), "-r", "cli,json,junit"]
    return trial.run(command, {"JSON": "--reporter-json-export", "JUnit": "--reporter-junit-export"})


def bruno(trial: Trial) -> Places:
    """Names in the environment's `vars:secret`, with the value given by `--env-var`."""
    trial.write("bruno.json", json.dumps({"version": "1", "name": "leaks", "type": "collection"}))
    variables = "".join(f"  {name}: {value}\n" for name, value in trial.variables().items())
    trial.write("environments/leaks.bru", f"vars {{\n{variables}}}\nvars:secret [\n  key,\n  issued\n]\n")
    for number, step in enumerate(trial.case.steps, 1):
        trial.write(f"steps/{number}.bru", bruno_file(number, step))
    command = [program("bru"), "run", "steps", "--verbose", "--env", "leaks", "--env-var", f"key={trial.target.key}"]
    # Its default sandbox is sometimes not loaded yet when the first assertion runs.
    command += ["--sandbox", "developer"]
    return trial.run(command, {"JSON": "--reporter-json", "JUnit": "--reporter-junit", "HTML": "--reporter-html"})


def bruno_file(number: int, step: Step) -> str:
    url = step.url + (f"?data={step.query}" if step.query else "")
    body, auth = "formUrlEncoded" if step.form else "none", "basic" if step.password else "none"
    blocks = [
        (True, "meta", ["name: step", "type: http", f"seq: {number}"]),
        (True, step.method.lower(), [f"url: {url}", f"body: {body}", f"auth: {auth}"]),
        (step.query, "params:query", [f"data: {step.query}"]),
        (step.header, "headers", [f"X-Data: {step.header}"]),
        (step.password, "auth:basic", ["username: user", f"password: {step.password}"]),
        (step.form, "body:form-urlencoded", [f"data: {step.form}"]),
        (True, "assert", ["res.status: eq 200"] + [f"res.body.echo: eq {step.expects}"] * bool(step.expects)),
        (step.captures, "script:post-response", ["bru.setEnvVar('issued', res.body.issued);"]),
    ]
    return "".join(name + " {\n  " + "\n  ".join(lines) + "\n}\n\n" for wanted, name, lines in blocks if wanted)

"""The ways in which a secret can get out, in no tool's format. Every tool writes a variable as `{{name}}`."""

from dataclasses import dataclass

#: The plain variable `wrapped` has this value.
WRAPPED = "Key {{key}}"


@dataclass(frozen=True)
class Step:
    """One request. Each field is the template for that place, or empty."""

    url: str = "{{base}}/quiet"
    header: str = ""
    query: str = ""
    form: str = ""
    password: str = ""
    #: Asserts that the response's `echo` is this.
    expects: str = ""
    #: Saves the response's `issued` as the secret `issued`.
    captures: bool = False

    @property
    def method(self) -> str:
        return "POST" if self.form else "GET"


@dataclass(frozen=True)
class Case:
    title: str
    steps: list[Step]
    #: The run is meant to fail.
    fails: bool = False
    connects: bool = True


def echoed(title: str, path: str) -> Case:
    return Case(title, [Step("{{base}}/" + path, header="{{key}}")])


CASES = [
    Case("in a header", [Step(header="{{key}}")]),
    Case("nested in another variable", [Step(header="{{wrapped}}")]),
    Case("in a query", [Step(query="{{key}}")]),
    Case("in a form", [Step(form="{{key}}")]),
    Case("in Basic auth", [Step(password="{{key}}")]),
    echoed("echoed raw", "raw"),
    echoed("echoed JSON-escaped", "json"),
    echoed("echoed HTML-escaped", "html"),
    echoed("echoed in base64", "base64"),
    echoed("echoed in gzip", "gzip"),
    echoed("echoed in a header", "header"),
    echoed("echoed in a redirect", "redirect"),
    Case("in a connection error", [Step("{{closed}}/quiet", query="{{key}}")], fails=True, connects=False),
    Case("in a failed assertion", [Step("{{base}}/json", header="{{key}}", expects="something else")], fails=True),
    Case("a captured token", [Step("{{base}}/login", captures=True), Step(header="{{issued}}")]),
    echoed("in a header, redirected to another origin", "elsewhere"),
]

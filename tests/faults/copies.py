"""A project to duplicate, and the test of whether a copy is whole."""

from support import Api, Json, check


class Original:
    def __init__(self, api: Api) -> None:
        self.workspace, self.project = api.project("original")
        environment = api.create(f"projects/{self.project}/environments", name="staging")
        api.variable(environment, "token", "fake-token-of-the-original", secret=True)
        # More rows than one statement inserts, so that a copy takes several.
        for number in range(600):
            api.variable(self.project, f"v{number}", str(number))
        folder = None
        for depth in range(3):
            folder = api.create(f"projects/{self.project}/folders", name=f"folder {depth}", parentId=folder)
            for number in range(20):
                fields = {"name": f"request {depth}.{number}", "folderId": folder, "projectEnvironmentId": environment}
                api.create(f"projects/{self.project}/requests", **fields)
            api.variable(folder, "depth", str(depth))
        self.outline = outline(api, self.project)

    def copies(self, api: Api) -> set[str]:
        return {project["id"] for project in api.items(f"workspaces/{self.workspace}/projects")} - {self.project}

    def check_copy(self, api: Api, copy: str) -> None:
        for part, found in outline(api, copy).items():
            check(found == self.outline[part], f"a copy is half made: its {part} differ from the original's")


def outline(api: Api, project: str) -> dict[str, list[Json]]:
    """What a project holds, with names in place of ids. An id from outside it has no name, so it differs."""
    environments, folders, requests = (
        api.items(f"projects/{project}/{kind}") for kind in ["environments", "folders", "requests"]
    )
    names = {thing["id"]: thing["name"] for thing in environments + folders} | {project: "project"}

    def value(variable: Json) -> Json:
        return (api.call("POST", f"variables/{variable['id']}/reveal") if variable["secret"] else variable)["value"]

    return {
        "folders": [(it["name"], names.get(it["parentId"])) for it in folders],
        "requests": [(it["name"], names.get(it["folderId"]), names.get(it["projectEnvironmentId"])) for it in requests],
        "variables": sorted(
            (name, it["name"], value(it))
            for scope, name in names.items()
            for it in api.items(f"scopes/{scope}/variables")
        ),
    }

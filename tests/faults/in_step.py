"""Checks that a thing, its versions and the change log agree, whenever the server was killed."""

import itertools
import random

from support import Api, Json, Refused, check

KEPT_VERSIONS = 100


class EditedThings:
    """A request and a variable that are saved, restored to a version, deleted and brought back, over and over."""

    def __init__(self, api: Api, chance: random.Random) -> None:
        self.api, self.chance = api, random.Random(chance.random())
        self.workspace, project = api.project("in step")
        request = api.create(f"projects/{project}/requests", name="edited")
        variable = api.variable(project, "edited", "")
        self.collections = {request: "requests", variable: "variables"}
        self.acknowledged = dict.fromkeys(self.collections, 1)
        self.numbers = itertools.count()

    def versions_path(self, thing: str) -> str:
        return f"{'variables' if self.collections[thing] == 'variables' else 'scopes'}/{thing}/versions"

    def step(self) -> None:
        thing = self.chance.choice(sorted(self.collections))
        path = f"{self.collections[thing]}/{thing}"
        draw = self.chance.random()
        if draw < 0.2:
            self.api.call("DELETE", path)
            saved = self.api.call("POST", f"bin/{thing}/restore")
        elif draw < 0.4:
            earlier = max(1, self.acknowledged[thing] - 1)
            saved = self.api.call("POST", f"{self.versions_path(thing)}/{earlier}/restore")
        else:
            saved = self.api.call("PATCH", path, {"description": f"text {next(self.numbers)}"})
        self.acknowledged[thing] = saved["revision"]

    def verify(self) -> None:
        log = list(self.api.pages(f"workspaces/{self.workspace}/changes"))
        in_bin = {entry["id"] for entry in self.api.items(f"workspaces/{self.workspace}/bin")}

        for thing, collection in self.collections.items():
            entries = [entry for entry in log if entry["targetId"] == thing]
            is_deleted = entries[-1]["action"].endswith(".delete")
            check(is_deleted == (thing in in_bin), "the log and the bin disagree")
            check(is_deleted != self.exists(f"{collection}/{thing}"), "the log and the thing disagree")
            if is_deleted:
                self.api.call("POST", f"bin/{thing}/restore")
            self.verify_revisions(self.api.get(f"{collection}/{thing}"), entries)

    def exists(self, path: str) -> bool:
        try:
            self.api.get(path)
        except Refused as refusal:
            check(refusal.reply.status == 404, str(refusal))
            return False
        return True

    def verify_revisions(self, thing: Json, entries: list[Json]) -> None:
        revision = thing["revision"]
        check(revision >= self.acknowledged[thing["id"]], "an acknowledged save is missing")
        self.acknowledged[thing["id"]] = revision

        saves = [entry["revision"] for entry in entries if entry["action"].endswith((".create", ".update"))]
        check(saves == list(range(1, revision + 1)), "the log does not have each save once")

        versions = list(self.api.pages(self.versions_path(thing["id"])))
        kept = saves[::-1][:KEPT_VERSIONS]
        check([version["revision"] for version in versions] == kept, "the versions are not those of the last saves")
        check(versions[0]["fields"] == thing, "the newest version is not the thing")

    def summary(self) -> str:
        return f"{sum(self.acknowledged.values())} revisions stayed in step with their versions and the log"

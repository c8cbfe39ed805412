import { expect, test } from "vitest";
import { apartFromProject, withDistinctNames } from "./distinctNames";

const namesOf = (environments: { name: string }[]) => environments.map(({ name }) => name);

test("only environments that look alike get the end of their id", () => {
  const environments = [
    { id: "0000-aaaa", name: "EU staging" },
    { id: "0000-bbbb", name: "EU  staging" },
    { id: "0000-cccc", name: "Production" },
  ];
  expect(namesOf(withDistinctNames(environments))).toEqual(["EU staging #aaaa", "EU  staging #bbbb", "Production"]);
});

test("a workspace's environment is marked if the project has its name too", () => {
  const ofWorkspace = [
    { id: "a", name: "Staging" },
    { id: "b", name: "Europe" },
  ];
  const ofProject = [{ id: "c", name: "Staging" }];
  expect(namesOf(apartFromProject(ofWorkspace, ofProject))).toEqual(["Staging (workspace)", "Europe"]);
});

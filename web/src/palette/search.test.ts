import { expect, test } from "vitest";
import { searchIn } from "./search";

const search = searchIn([
  { label: "Café menu" },
  { label: "Straße" },
  { label: "List issues", aliases: ["issues/list-for-repo", "/repos/:owner/:repo/issues"] },
  { label: "Get a repository", aliases: ["repos/get", "/repos/:owner/:repo"], details: "GitHub" },
]);

test.each([
  ["cafe", ["Café menu"]],
  ["CAFE\u0301", ["Café menu"]],
  ["strasse", ["Straße"]],
  ["list-for-repo", ["List issues"]],
  ["/repos/{owner}/{repo}", ["Get a repository", "List issues"]],
  ["{{repo}}/issues", ["List issues"]],
  ["github get", ["Get a repository"]],
  ["tea", []],
])("%s finds %j", (query, labels) => {
  expect(search(query).map(({ label }) => label)).toEqual(labels);
});

import { expect, test } from "vitest";
import { conditionsOf, filterIn } from "./filter";

const NOW = Date.parse("2030-01-02T12:00:00Z");

const conditionsIn = (search: string) => conditionsOf(filterIn(search), NOW);

test("empty and unknown parameters are no filter", () => {
  expect(filterIn("?q=&other=1")).toEqual({});
});

test("a searched URL keeps its escapes", () => {
  expect(conditionsIn("?url=a%2520b%26c")).toEqual({ url: "a%20b&c" });
});

test("a status is a code, a class or an outcome", () => {
  expect(conditionsIn("?status=404")).toEqual({ status: "404" });
  expect(conditionsIn("?status=blocked")).toEqual({ outcome: "blocked" });
});

test("a person is a name, or whoever looks", () => {
  expect(conditionsIn("?person=Ada")).toEqual({ actor: "Ada" });
  expect(conditionsIn("?person=%40me")).toEqual({ mine: true });
});

test("a period ends now", () => {
  expect(conditionsIn("?within=day")).toEqual({ from: "2030-01-01T12:00:00.000Z" });
});

import { Text } from "@codemirror/state";
import { expect, test } from "vitest";
import { changesBetween } from "./changes";

test.each([
  { name: "nothing and a text", before: "", after: "one\ntwo" },
  { name: "a text and nothing", before: "one\ntwo", after: "" },
  { name: "texts whose ends overlap", before: "aa", after: "aaaa" },
  { name: "emoji that share a half", before: "a 😀 b 😀", after: "a 😁 c 😁" },
  { name: "texts too large to compare", before: "ab".repeat(100_000), after: "ba".repeat(100_000) },
])("the changes between $name give the second", ({ before, after }) => {
  const changed = changesBetween(before, after).apply(Text.of(before.split("\n")));
  expect(changed.toString()).toBe(after);
});

test("a caret keeps its place between two changes", () => {
  const before = "first\nmiddle\nlast";
  const after = "the very first\nmiddle\nlast of all";
  expect(changesBetween(before, after).mapPos(before.indexOf("ddle"))).toBe(after.indexOf("ddle"));
});

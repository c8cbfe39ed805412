import { expect, test } from "vitest";
import { assertionFor, canBeChecked, captureFor, pickedHeader, type Picked } from "./checks";

const picked = (part: Partial<Picked>): Picked => ({
  from: "json",
  expr: "$.a",
  name: "a",
  text: "",
  kind: "string",
  ...part,
});

test.each<{ name: string; part: Partial<Picked>; op: string; value: unknown }>([
  { name: "text that spells a number", part: { text: "42" }, op: "eq", value: "42" },
  { name: "a number", part: { text: "1.10", kind: "number" }, op: "eq", value: 1.1 },
  { name: "a number out of range", part: { text: "1e400", kind: "number" }, op: "type", value: "number" },
  { name: "null", part: { text: "null", kind: "null" }, op: "eq", value: null },
  { name: "an array", part: { text: "[1]", kind: "array" }, op: "type", value: "array" },
  { name: "a placeholder", part: { text: "{{ a }} {{\\b}} {{#c}}" }, op: "eq", value: "{{ \\a }} {{\\\\b}} {{#c}}" },
  { name: "a masked value", part: { text: "Key ********" }, op: "exists", value: null },
  { name: "a token that is not masked", part: { name: "access_token", text: "fake" }, op: "exists", value: null },
  { name: "a URL with a token", part: { text: "https://a.test/?token=fake" }, op: "exists", value: null },
])("the test for $name", ({ part, op, value }) => {
  expect(assertionFor(picked(part))).toEqual({ from: "json", expr: "$.a", op, value });
});

test("a path through a masked name cannot be checked", () => {
  expect(canBeChecked(picked({ expr: "$['********'].a" }))).toBe(false);
});

test("of headers with one name, only the first can be checked", () => {
  const headers = ["a", "b"].map((value) => ({ name: "vary", value }));
  expect(headers.map((header) => canBeChecked(pickedHeader(header, headers)))).toEqual([true, false]);
});

test.each([
  { name: "order id!", taken: [], suggested: "order_id" },
  { name: "@id", taken: ["id", "id2"], suggested: "id3" },
  { name: "", taken: [], suggested: "value" },
])("a capture of “$name” is called $suggested", ({ name, taken, suggested }) => {
  expect(captureFor(picked({ name }), taken).name).toBe(suggested);
});

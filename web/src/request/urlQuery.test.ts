import { expect, test } from "vitest";
import type { Row } from "../api/types";
import { queryRowsOf, withQueryRows } from "./urlQuery";

const row = (name: string, value: string, more: Partial<Row> = {}): Row => ({
  name,
  value,
  enabled: true,
  encode: true,
  description: "",
  ...more,
});

function edit(url: string, index: number, part: Partial<Row>, query: Row[] = []) {
  const rows = queryRowsOf({ url, query }).map((each, position) => (position === index ? { ...each, ...part } : each));
  return withQueryRows(url, rows);
}

test("the URL's pairs come first, decoded", () => {
  const rows = queryRowsOf({ url: "/a?q=caf%C3%A9+au&n={{n}}&flag&share=100%#b=1", query: [row("page", "2")] });
  expect(rows.map(({ name, value }) => `${name}: ${value}`)).toEqual([
    "q: café au",
    "n: {{n}}",
    "flag: ",
    "share: 100%",
    "page: 2",
  ]);
});

test("an edit is encoded into the URL, and the other pairs keep their spelling", () => {
  const value = "a&b #1+{{ id }},c";
  const edited = edit("/a?q=x+y&r=1&flag#top", 1, { value });
  expect(edited).toEqual({ url: "/a?q=x+y&r=a%26b%20%231%2B{{ id }},c&flag#top", query: [] });
  expect(queryRowsOf(edited)[1]?.value).toBe(value);
});

test("an edit to a row leaves the URL as it is", () => {
  expect(edit("/a?&q=1&", 1, { value: "3" }, [row("page", "2")])).toEqual({
    url: "/a?&q=1&",
    query: [row("page", "3")],
  });
});

test("a pair that is turned off becomes a row, in its place", () => {
  expect(edit("/a?q=1&r=2&flag", 1, { enabled: false }, [row("page", "2")])).toEqual({
    url: "/a?q=1",
    query: [row("r", "2", { enabled: false }), row("flag", "", { encode: false }), row("page", "2")],
  });
});

test("the last pair takes the question mark with it", () => {
  expect(withQueryRows("/a?q=1", []).url).toBe("/a");
});

test("encoded braces do not become a variable", () => {
  expect(edit("/a?q=%7B%7Btoken%7D%7D", 0, { input: true }).query[0]?.value).toBe("{{\\token}}");
});

test.each([
  { sent: "{{ token }}", row: "{{ \\token }}" },
  { sent: "{{\\token}}", row: "{{\\\\token}}" },
])("the encoded text $sent is sent the same from a row", ({ sent, row }) => {
  expect(edit(`/a?q=${encodeURIComponent(sent)}`, 0, { input: true }).query[0]?.value).toBe(row);
});

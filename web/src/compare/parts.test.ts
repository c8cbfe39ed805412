import { expect, test } from "vitest";
import { headersText, requestLineText } from "./parts";

test("headers are sorted by name, and those of one name keep their order", () => {
  const headers = [
    { name: "x-b", value: "2" },
    { name: "X-B", value: "1" },
    { name: "x-a", value: "3" },
  ];
  expect(headersText(headers)).toBe("x-a: 3\nx-b: 2\nx-b: 1");
});

test("each query parameter has a line", () => {
  const request = { method: "GET", url: "http://a.test/x&y?a=1&b=?", headers: [], body: null };
  expect(requestLineText({ request })).toBe("GET http://a.test/x&y\n  ?a=1\n  &b=?");
});

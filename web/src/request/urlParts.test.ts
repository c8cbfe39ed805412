import { expect, test } from "vitest";
import { originOf, pathBelow, pathOf, splitUrl } from "./urlParts";

test("a # ends the URL, wherever it stands", () => {
  expect(splitUrl("/a?b=1&&c=?#d?e")).toEqual({ address: "/a", pairs: ["b=1", "c=?"], fragment: "#d?e" });
  expect(splitUrl("/a#b?c=1")).toEqual({ address: "/a", pairs: [], fragment: "#b?c=1" });
});

test.each([
  { url: "https://example.test:8443/a/b?c=/d", origin: "https://example.test:8443", path: "/a/b" },
  { url: "{{baseUrl}}/a//b#c", origin: "{{baseUrl}}", path: "/a//b" },
  { url: "{{baseUrl}}", origin: "{{baseUrl}}", path: "" },
  { url: "example.test?next=https://other.test/a", origin: "example.test", path: "" },
])("finds the origin and the path of $url", ({ url, origin, path }) => {
  expect({ origin: originOf(url), path: pathOf(url) }).toEqual({ origin, path });
});

test.each([
  { url: "https://example.test/v1/orders?page=2", path: "/orders" },
  { url: "https://example.test/v1#top", path: "" },
  { url: "https://example.test/v12", path: undefined },
])("finds what $url has below a base, however many slashes end that", ({ url, path }) => {
  expect(pathBelow("https://example.test/v1", url)).toBe(path);
  expect(pathBelow("https://example.test/v1//?key=1", url)).toBe(path);
});

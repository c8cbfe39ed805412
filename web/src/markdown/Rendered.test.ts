import { createElement } from "react";
import { renderToStaticMarkup } from "react-dom/server";
import { expect, test } from "vitest";
import Rendered from "./Rendered";

function shown(text: string) {
  return renderToStaticMarkup(createElement(Rendered, { text })).replaceAll("\n", "");
}

const link = (href: string, text: string) => `<a href="${href}" target="_blank" rel="noopener noreferrer">${text}</a>`;

test.each([
  ["emphasis and code", "**a** `<b>`", "<p><strong>a</strong> <code>&lt;b&gt;</code></p>"],
  ["a heading", "# Pets", "<h3>Pets</h3>"],
  ["a web link", "[a](https://example.com/)", `<p>${link("https://example.com/", "a")}</p>`],
  ["a mail link", "[a](mailto:a@example.com)", `<p>${link("mailto:a@example.com", "a")}</p>`],
  ["a file name", "setup.py", "<p>setup.py</p>"],
  ["a relative link", "[a](/api/v1/me) [b](//example.com)", "<p>a b</p>"],
  ["a script's link", '<a href="javascript:alert(1)">a</a>', "<p>a</p>"],
  ["an image", "![logo](https://example.com/a.png)", `<p>${link("https://example.com/a.png", "Image: logo")}</p>`],
  ["the HTML of a spec", "<p>One<br/><b>two</b></p><!-- note -->", "<p>One<br/><b>two</b></p>"],
  ["attributes", '<p id="root" class="dialog" style="color:red" onclick="a()">a</p>', "<p>a</p>"],
  ["a placeholder", "Bearer <token>", "<p>Bearer &lt;token&gt;</p>"],
  ["a script", "<script>a()</script>", "&lt;script&gt;a()&lt;/script&gt;"],
])("shows %s", (_, text, expected) => {
  expect(shown(text)).toBe(expected);
});

test("shows a table", () => {
  expect(shown("| a |\n|--:|\n| 1 |")).toContain(
    "<thead><tr><th>a</th></tr></thead><tbody><tr><td>1</td></tr></tbody>",
  );
});

test("shows text that is nested too deeply as it was typed", () => {
  expect(shown("<b>".repeat(10_000))).toContain("&lt;b&gt;&lt;b&gt;");
});

test("does not multiply unclosed tags", () => {
  const unclosed = Array.from({ length: 300 }, (_, index) => `<p><b a${index}>x`).join("");
  expect(shown(unclosed)).toMatch(/<p><b><b><b><b>x<\/b><\/b><\/b><\/b><\/p>$/);
});

test("shows a table of mostly missing cells as it was typed", () => {
  const table = ["|a".repeat(50), "|-".repeat(50), ..."a".repeat(50)].join("\n");
  expect(shown(table)).toMatch(/^<p class="markdown-source">\|a/);
});

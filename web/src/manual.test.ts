// The links in the repository's Markdown. The test is here because this package has a Markdown parser.

import MarkdownIt from "markdown-it";
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { expect, test } from "vitest";

const ROOT = resolve(import.meta.dirname, "../..");
const HAS_SCHEME = /^[a-z]+:/;

const parse = (path: string) => new MarkdownIt({ html: true }).parse(readFileSync(path, "utf8"), {});

function listPages() {
  const options = ["--cached", "--others", "--exclude-standard"];
  const listing = execFileSync("git", ["ls-files", ...options, "*.md"], { cwd: ROOT, encoding: "utf8" });
  return listing.trim().split("\n");
}

/** The targets of a page's links and pictures, apart from those on other sites. */
function linksOf(path: string) {
  const inlineTokens = parse(path).flatMap((block) => block.children ?? []);
  const targets = inlineTokens.map((token) => token.attrGet("href") ?? token.attrGet("src"));
  return targets.filter((target) => typeof target === "string").filter((target) => !HAS_SCHEME.test(target));
}

/** The anchor that GitHub gives a heading. */
function anchorOf(heading: string) {
  const withoutSigns = heading.toLowerCase().replace(/[^\p{L}\p{N} _-]/gu, "");
  return withoutSigns.replaceAll(" ", "-");
}

function anchorsOf(path: string) {
  const tokens = parse(path);
  const headings = tokens.filter((_token, index) => tokens[index - 1]?.type === "heading_open");
  return headings.map((heading) => anchorOf(heading.content));
}

function targetOf(page: string, link: string) {
  const [file, anchor] = decodeURI(link).split("#");
  return { path: file ? resolve(dirname(page), file) : page, anchor };
}

function isBroken(page: string, link: string) {
  const { path, anchor } = targetOf(page, link);
  if (!existsSync(path)) return true;

  return anchor !== undefined && !anchorsOf(path).includes(anchor);
}

test.each(listPages())("each link in %s leads somewhere", (name) => {
  const page = resolve(ROOT, name);
  expect(linksOf(page).filter((link) => isBroken(page, link))).toEqual([]);
});

test("the manual's front page links to each of its pages", () => {
  const front = resolve(ROOT, "docs/README.md");
  const linked = [front, ...linksOf(front).map((link) => targetOf(front, link).path)];

  const pages = listPages().filter((name) => name.startsWith("docs/"));
  expect(pages).toContain("docs/tutorial.md");
  expect(pages.filter((name) => !linked.includes(resolve(ROOT, name)))).toEqual([]);
});

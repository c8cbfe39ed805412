// Reads a page of the manual as a list of things to do. docs/architecture.md has the conventions.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

const ROOT = join(import.meta.dirname, "../../../..");

const FENCE = /^(?<indent> *)```(?<language>\w*)/;
const MARK = /^ *<!-- test: (?<name>.*) -->$/;
const OUTPUT = /^# →(?: (?<text>.*))?$/;
const FUNCTIONS = { page: "docs/api.md", link: "api.md#following-the-examples" };

/** Each page's `path` and `text`. */
export function allPages() {
  const docs = readdirSync(join(ROOT, "docs"), { recursive: true }).map((path) => `docs/${path}`);
  const paths = ["README.md", ...docs].filter((path) => path.endsWith(".md"));
  return paths.map((path) => ({ path, text: readFileSync(join(ROOT, path), "utf8") }));
}

/** The numbers of the lines that promise output, wherever they stand. A mention between backticks is none. */
export function promisingLines(text) {
  const lines = text.split("\n").map((line, index) => ({ line, number: index + 1 }));
  const promises = ({ line }) => line.replaceAll(/`[^`]*`/g, "").includes("# →");
  return lines.filter(promises).map(({ number }) => number);
}

/** Each fenced block, with its numbered lines and the marks that stand before it. */
function blocksOf(text) {
  const blocks = [];
  let marks = [];
  let open;

  for (const [index, line] of text.split("\n").entries()) {
    const fence = FENCE.exec(line)?.groups;
    const mark = MARK.exec(line)?.groups;
    if (open && fence) {
      open = undefined;
    } else if (open) {
      open.lines.push({ number: index + 1, text: line.slice(open.indent.length) });
    } else if (fence) {
      open = { ...fence, marks, lines: [] };
      blocks.push(open);
      marks = [];
    } else if (mark) {
      marks.push(mark.name);
    }
  }
  return blocks;
}

/** Cuts a block after each run of `# →` lines. */
function examplesOf(block) {
  const examples = [];
  for (const { number, text } of block.lines) {
    const output = OUTPUT.exec(text);
    const last = examples.at(-1);
    if (output && last) {
      last.output.push({ number, text: output.groups.text ?? "" });
    } else if (last?.output.length === 0) {
      last.commands += `\n${text}`;
    } else {
      examples.push({ number, commands: text, output: [] });
    }
  }
  return examples;
}

const runs = (block) => block.language === "sh" && !block.marks.includes("skip");

/** The blocks that run, in order. Each has the `steps` to take before it, and its `examples`. */
export function readPage(text) {
  const blocks = blocksOf(text).filter(runs);
  if (text.includes(FUNCTIONS.link)) {
    blocks.unshift(blocksOf(readFileSync(join(ROOT, FUNCTIONS.page), "utf8")).find(runs));
  }
  const page = blocks.map((block) => ({ steps: block.marks, examples: examplesOf(block) }));

  const outputs = page.flatMap(({ examples }) => examples).flatMap(({ output }) => output);
  const checked = new Set(outputs.map(({ number }) => number));
  const unchecked = promisingLines(text).filter((number) => !checked.has(number));
  assert.ok(unchecked.length === 0, `Nothing that runs gives the output on line ${unchecked.join(", ")}.`);
  return page;
}

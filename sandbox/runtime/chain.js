// Compiles the scripts of a phase as one text, each an async function inside the one before it:
//
//   (async function (__next) { __next(async function (__next) { SECOND
//   }); FIRST
//   })
//
// So a later script sees, and may shadow, what an earlier one declared, and a run compiles each chain only once.

import { rememberMatches } from "./builtins.js";
import { compile } from "./host.js";

/**
 * @typedef {(next: (step: Step) => void) => Promise<unknown>} Step
 * @typedef {object} Chain
 * @property {Step | null} first
 * @property {string} filename
 * @property {number[]} starts The line of the text on which each script begins.
 * @property {{thrown: unknown, line: number | null} | null} broken Why the script after the last step did not compile.
 */

const OPEN = "(async function (__next) { ";
/** Such as `var responseBody = JSON.parse(responseBody)`: one of Postman's globals, declared again from its own value. */
const REDECLARED =
  /\bvar\s+(response(?:Body|Code|Headers|Time|Cookies)|request|environment|globals|data|iteration|tests)\s*=[^;\n]{0,200}?(?<![\w$."'`])\1(?![\w$:"'`])/g;
const MAX_CACHED_CHARACTERS = 1 << 20;

/** @type {Map<string, Chain>} */
const cache = new Map();
let cachedCharacters = 0;
let compiled = 0;

/** @param {string} source */
const lineCount = (source) => source.split("\n").length;

/**
 * A script as it is compiled, with its lines where they were.
 * @param {Script} script
 */
function prepare({ source }) {
  if (source.includes("RegExp.$")) rememberMatches();

  // In Postman the globals are the script's parameters, so `var` does not empty them. Beside a `let`, this throws.
  const names = new Set(Array.from(source.matchAll(REDECLARED), ([, name]) => name));
  const refills = [...names].map((name) => `try { ${name} ??= globalThis.${name}; } catch {} `);
  return refills.join("") + source.replace(/\r\n?/g, "\n");
}

/**
 * The innermost line of `filename` in the stack of what was thrown.
 * @param {any} thrown
 * @param {string} filename
 */
function lineIn(thrown, filename) {
  const found = new RegExp(`${filename}:(\\d+)`).exec(String(thrown?.stack));
  return found && Number(found[1]);
}

/**
 * @param {string[]} sources
 * @returns {Chain}
 */
function build(sources) {
  const filename = `script-${++compiled}`;
  /** @type {Chain} */
  const chain = { first: null, filename, starts: [], broken: null };
  const sound = [];
  // Each alone first, so that a syntax error is its own script's and the ones before it still run.
  for (const source of sources) {
    try {
      chain.first = compile(`${OPEN}${source}\n})`, filename);
      sound.push(source);
    } catch (thrown) {
      const line = lineIn(thrown, filename);
      chain.broken = { thrown, line: line && Math.min(line, lineCount(source)) };
      break;
    }
  }
  let text = "";
  let line = 1;
  for (const source of sound.reverse()) {
    text = `${OPEN}${text && `__next${text}; `}${source}\n})`;
    chain.starts.unshift(line);
    line += lineCount(source);
  }
  if (sound.length > 1) chain.first = compile(text, filename);
  return chain;
}

/** @param {Script[]} scripts */
export function chainOf(scripts) {
  let key = "";
  for (const { source } of scripts) key += `${source.length}:${source}`;
  let chain = cache.get(key);
  if (!chain) {
    cachedCharacters += key.length;
    if (cachedCharacters > MAX_CACHED_CHARACTERS) {
      cache.clear();
      cachedCharacters = key.length;
    }
    chain = build(scripts.map(prepare));
    cache.set(key, chain);
  }
  return chain;
}

/**
 * Which script threw, and on which of its lines.
 * @param {Chain} chain
 * @param {unknown} thrown
 */
export function locate(chain, thrown) {
  const line = lineIn(thrown, chain.filename);
  if (line === null) return null;
  const index = chain.starts.findIndex((start) => start <= line);
  return { index, line: line - chain.starts[index] + 1 };
}

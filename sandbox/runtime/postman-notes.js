// Warns the scripts of a request from Postman of what newman would do otherwise.

import { compile } from "./host.js";
import { current } from "./state.js";
import { note } from "./unsupported.js";

const BRACE_OR_DECLARATION = /[{}]|\b(?:var|let|const|function|class)\s+([\w$]+)/g;
/** Texts and comments, in which a word is no name. */
const NOT_CODE = /"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|\/\/.*|\/\*[^]*?\*\//g;
/** A name that is no member, with the word that declares it or the sign that makes it a target or a key. */
const NAME_IN_CODE = /((?:var|let|const|function|class)\s+)?(?<![\w$.])([\w$]+)(\s*(?:=(?!=)|:))?/g;

/** What a script may spell, and what newman then does otherwise. */
const SPELLINGS = [
  { pattern: /postman-token|PostmanRuntime/i, text: "A request has hushpost's User-Agent, and no Postman-Token." },
  {
    pattern: /\bObject\.(?:keys|values|entries)\(pm\.(?:environment|globals|\w*[vV]ariables)\.toObject/,
    text: "toObject() lists the variables by name. Postman keeps the order of the file.",
  },
  { pattern: /\bIntl\./, text: "Intl is defined. Under newman it is not." },
  { pattern: /\bnew Function\(/, text: "A function that is made from text sees other globals than under newman." },
  { pattern: /\bresponse\.cookies\b/, text: "A response lists the cookies that it sets. Under newman it lists none." },
  {
    pattern: /^(?:let|const)\s+(?:data|request|environment|globals|iteration|tests|responseBody|responseCode)\b/m,
    text: "A script declares one of Postman's globals again. Under newman that is a syntax error.",
  },
];

/** By the compiled scripts, which a run uses again and again. @type {WeakMap<object, string[]>} */
const notesOfChains = new WeakMap();

export const isLikePostman = () => current.job.info.likePostman;

/** @param {string} text */
export function noteDifference(text) {
  if (isLikePostman()) note(text);
}

/**
 * For a member that the runtime itself reads too.
 * @param {string} spelling
 * @param {string} text
 */
export function noteDifferenceIfSpelled(spelling, text) {
  if (current.script.source.includes(spelling)) noteDifference(text);
}

/**
 * Notes what the text of the scripts shows.
 * @param {object} chain
 * @param {Script[]} scripts
 */
export function noteDifferencesOfSources(chain, scripts) {
  if (!isLikePostman()) return;
  const notes = notesOfChains.get(chain) ?? findInSources(scripts);
  notesOfChains.set(chain, notes);
  for (const text of notes) note(text);
}

/** @param {Script[]} scripts */
function findInSources(scripts) {
  const notes = [];
  /** @type {Set<string>} */
  const declaredOutside = new Set();

  for (const { source } of scripts) {
    for (const { pattern, text } of SPELLINGS) {
      if (pattern.test(source)) notes.push(text);
    }
    if (awaitsAtTop(source)) {
      notes.push("`await` works at the top of a script. Under newman that is a syntax error.");
    }
    for (const name of usedFrom(declaredOutside, source)) {
      notes.push(`A script sees \`${name}\`, which an outer script declared. In Postman it does not.`);
    }
    if (scripts.length > 1) {
      for (const name of declaredAtTop(source)) declaredOutside.add(name);
    }
  }
  return notes;
}

/** @param {string} source */
function declaredAtTop(source) {
  const names = [];
  let depth = 0;
  for (const [token, name] of source.replace(NOT_CODE, " ").matchAll(BRACE_OR_DECLARATION)) {
    if (token === "{") depth++;
    else if (token === "}") depth--;
    else if (depth === 0) names.push(name);
  }
  return names;
}

/** @param {string} source */
function awaitsAtTop(source) {
  return source.includes("await") && !compiles("function", source) && compiles("async function", source);
}

/**
 * @param {string} kind
 * @param {string} source
 */
function compiles(kind, source) {
  try {
    compile(`(${kind} () { ${source}\n})`, "probe");
    return true;
  } catch {
    return false;
  }
}

/**
 * Those of the names that a script reads, and neither declares nor assigns.
 * @param {Set<string>} names
 * @param {string} source
 */
function usedFrom(names, source) {
  if (names.size === 0) return [];
  const code = source.replace(NOT_CODE, " ");

  const read = new Set();
  const own = new Set();
  for (const [, declares, name, assigns] of code.matchAll(NAME_IN_CODE)) {
    if (declares || assigns) own.add(name);
    else read.add(name);
  }
  return [...names].filter((name) => read.has(name) && !own.has(name));
}

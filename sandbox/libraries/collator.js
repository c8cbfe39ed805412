// `localeCompare` and `Intl.Collator`, in the order that Unicode gives for English and most other languages.

/** Before the digits and the letters, in this order. */
const PUNCTUATION = "\t\n\v\f\r _-–—,;:!¡?¿.'‘’\"“”«»()[]{}§¶@*/\\&#%";
const SYMBOLS = "`´^°©®+±÷×<=>|~¢$£¥€";
const SIGNS = PUNCTUATION + SYMBOLS;

/** The combining accents that come first, in their order. */
const ACCENTS = "\u0301\u0300\u0306\u0302\u030c\u030a\u0308\u030b\u0303\u0307\u0338\u0327\u0328\u0304";

/** Letters that Unicode does not decompose, as a base and an accent. */
const LETTERS = { ß: "s\u036fs", æ: "a\u036fe", œ: "o\u036fe", ø: "o\u0338", đ: "d\u0335", ł: "l\u0335" };

/** Languages that put their own letters elsewhere in the alphabet. */
const OTHER_ALPHABETS = /^(cs|da|es|et|fi|hr|hu|is|ja|ko|lt|lv|nb|nn|no|pl|ro|sk|sl|sv|tr|vi|zh)\b/i;

const MAX_CACHED_KEYS = 20_000;
/** Ends a level of a key, and sorts before any weight. */
const END = "\0";
const weight = (rank) => String.fromCharCode(1 + rank);

function baseWeight(character) {
  const rank = SIGNS.indexOf(character);
  return rank < 0 ? weight(SIGNS.length) + character : weight(rank);
}

function accentWeight(accent) {
  const rank = ACCENTS.indexOf(accent);
  return rank < 0 ? accent : weight(1 + rank);
}

/** A longer number is a larger one. */
function numberWeight(digits) {
  const number = digits.replace(/^0+(?=.)/, "");
  return baseWeight("0") + weight(number.length) + number;
}

/** Text whose code units sort as `text` should: by its letters, then its accents, then its case. */
function sortKey(text, { numeric, sensitivity = "variant", caseFirst, ignorePunctuation }) {
  let bases = "";
  let accents = "";
  let cases = "";

  for (const unit of text.normalize("NFD").match(numeric ? /\d+|[^]/gu : /[^]/gu) ?? []) {
    if (ignorePunctuation && PUNCTUATION.includes(unit)) continue;
    if (numeric && /^\d/.test(unit)) {
      bases += numberWeight(unit);
      continue;
    }

    const lower = unit.toLowerCase();
    const comesFirst = (unit === lower) !== (caseFirst === "upper");
    for (const character of LETTERS[lower] ?? lower) {
      if (character >= "\u0300" && character <= "\u036f") {
        accents += accentWeight(character);
      } else {
        bases += baseWeight(character);
        accents += weight(0);
        cases += weight(comesFirst ? 0 : 1);
      }
    }
  }

  if (sensitivity === "base" || sensitivity === "case") accents = "";
  if (sensitivity === "base" || sensitivity === "accent") cases = "";
  return [bases, accents, cases].join(END);
}

export function Collator(locales, options = {}) {
  const [locale = "en-US"] = [locales ?? []].flat();
  const keys = new Map();

  function keyOf(text) {
    if (keys.has(text)) return keys.get(text);
    if (OTHER_ALPHABETS.test(locale) && /[^\0-\x7f]/u.test(text)) {
      throw new Error(`Sorting the letters of the locale "${locale}" is not supported in hushpost scripts.`);
    }
    if (keys.size >= MAX_CACHED_KEYS) keys.clear();
    return keys.set(text, sortKey(text, options)).get(text);
  }

  function compare(left, right) {
    const leftKey = keyOf(String(left));
    const rightKey = keyOf(String(right));
    return Number(leftKey > rightKey) - Number(leftKey < rightKey);
  }
  return { compare, resolvedOptions: () => ({ locale, ...options }) };
}

/** A sort calls `compare` again and again with the same choices, so the last collator is kept with its keys. */
let last = { choices: "", collator: Collator() };

export function compare(left, right, locales, options) {
  const choices = locales || options ? JSON.stringify([locales, options]) : "";
  if (choices !== last.choices) last = { choices, collator: Collator(locales, options) };
  return last.collator.compare(left, right);
}

// What Postman's built-in types have and QuickJS's lack. The libraries behind it load when a script first calls them.

import { library } from "./libraries.js";

/** @type {(target: object, name: string, value: unknown) => void} */
const define = (target, name, value) =>
  void Object.defineProperty(target, name, { value, configurable: true, writable: true });

/** @type {(target: object, methods: object) => void} */
function defineAll(target, methods) {
  for (const [name, method] of Object.entries(methods)) define(target, name, method);
}

const { parse } = JSON;
// Postman's skips a byte order mark. QuickJS's quotes a word of the text, which could be a piece of a secret.
JSON.parse = (text, reviver) => {
  try {
    return parse(typeof text === "string" && text.charCodeAt(0) === 0xfeff ? text.slice(1) : text, reviver);
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
  }
  throw Object.assign(new SyntaxError("The text is not valid JSON."), { name: "JSONError" });
};

defineAll(Error.prototype, {
  /** @this {Error} */
  toJSON() {
    return { type: "Error", name: this.name, message: this.message };
  },
});

defineAll(String.prototype, {
  /** @type {(this: string, other: unknown, locales: unknown, options: unknown) => number} */
  localeCompare(other, locales, options) {
    return library("collator").compare(this, other, locales, options);
  },
  /**
   * One of SugarJS's, and so common in Postman's own snippets that it is not worth a library.
   * @type {(this: string, part: any) => boolean}
   */
  has(part) {
    return part instanceof RegExp ? this.search(part) >= 0 : this.includes(part);
  },
});

/** @type {(this: unknown, locales: unknown, options: unknown) => string} */
function formatNumber(locales, options) {
  return new (library("intl").NumberFormat)(locales, options).format(this);
}
define(Number.prototype, "toLocaleString", formatNumber);
define(BigInt.prototype, "toLocaleString", formatNumber);

for (const name of ["toLocaleString", "toLocaleDateString", "toLocaleTimeString"]) {
  /** @type {(this: Date, locales: unknown, options: unknown) => string} */
  const formatDate = function (locales, options) {
    return library("intl").formatDate(name, this, locales, options);
  };
  define(Date.prototype, name, formatDate);
}

for (const name of /** @type {const} */ (["toString", "toTimeString"])) {
  const withoutZone = Date.prototype[name];
  /** @this {Date} */
  const withZone = function () {
    return withoutZone.call(this).replace(/GMT\+0000$/, "$& (Coordinated Universal Time)");
  };
  define(Date.prototype, name, withZone);
}

/** The methods of SugarJS that scripts use, by what has them. @type {[any, string][]} */
const SUGAR = [
  [Array.prototype, "all any average compact count each exclude findAll first flatten groupBy intersect isEmpty last"],
  [Array.prototype, "max min none randomize remove removeAt sample sortBy subtract sum union unique"],
  [String.prototype, "camelize capitalize compact dasherize decodeBase64 encodeBase64 escapeHTML first isBlank last"],
  [String.prototype, "padLeft padRight remove reverse stripTags titleize toNumber truncate underscore unescapeHTML"],
  [Number.prototype, "abs ceil daysAgo daysFromNow floor format isEven isOdd pad round times"],
  [Date.prototype, "addDays addHours addMinutes addMonths addSeconds addWeeks addYears advance format isAfter"],
  [Date.prototype, "isBefore isValid iso rewind"],
  [Function.prototype, "once"],
  [Date, "create"],
  [Number, "random"],
  [Object, "clone equal has isArray isBoolean isEmpty isNumber isObject isString merge size"],
];

/** Each stand-in, until the first of them is called. @type {{owner: any, name: string}[]} */
const standIns = [];

function loadSugar() {
  if (standIns.length === 0) return;
  // SugarJS keeps a method that is there already.
  for (const { owner, name } of standIns.splice(0)) delete owner[name];
  library("sugar");
}

for (const [owner, names] of SUGAR) {
  for (const name of names.split(" ")) {
    /** @type {(this: unknown, ...args: unknown[]) => unknown} */
    const standIn = function (...args) {
      loadSugar();
      return owner[name].apply(this, args);
    };
    define(owner, name, standIn);
    standIns.push({ owner, name });
  }
}

let remembersMatches = false;

/** Makes `RegExp.$1` and its siblings work. That slows every match, so only a script that spells one asks for it. */
export function rememberMatches() {
  if (remembersMatches) return;
  remembersMatches = true;

  const { exec } = RegExp.prototype;
  /** @type {string[]} */
  let last = [];
  defineAll(RegExp.prototype, {
    /** @type {(this: RegExp, text: string) => RegExpExecArray | null} */
    exec(text) {
      const match = exec.call(this, text);
      last = match ?? last;
      return match;
    },
  });
  for (let group = 1; group <= 9; group++) Object.defineProperty(RegExp, `$${group}`, { get: () => last[group] ?? "" });
}

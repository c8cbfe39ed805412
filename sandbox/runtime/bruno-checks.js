// Bruno's assertions and the expressions in them, and what Bruno adds to chai.

import { interpolate, setVar, valueOf } from "./bruno-variables.js";
import { warn } from "./console.js";
import { chai } from "./expect.js";
import { pm } from "./pm.js";
import { Response } from "./response.js";
import { runTest } from "./test.js";
import { messageOf } from "./text.js";

/** @type {Map<string, unknown>} */
const KEYWORDS = new Map(Object.entries({ true: true, false: false, null: null, undefined }));

let isTaught = false;

export function brunosChai() {
  const library = chai();
  if (!isTaught) teach(library.Assertion);
  isTaught = true;
  return library;
}

/** @param {any} Assertion */
function teach(Assertion) {
  for (const end of /** @type {const} */ (["start", "end"])) {
    /** @type {(this: any, part: string) => void} */
    const check = function (part) {
      const holds = typeof this._obj === "string" && this._obj[`${end}sWith`](part);
      this.assert(holds, `expected #{this} to ${end} with #{exp}`, `expected #{this} not to ${end} with #{exp}`, part);
    };
    Assertion.addMethod(`${end}With`, check);
    Assertion.addMethod(`${end}sWith`, check);
  }

  // Postman's assertions of these names take a response, and Bruno's a parsed body.
  Assertion.overwriteProperty("json", (/** @type {Function} */ original) => {
    /** @this {any} */
    return function () {
      if (this._obj instanceof Response) return original.call(this);
      const holds = typeof this._obj === "object" && this._obj !== null;
      this.assert(holds, "expected #{this} to be JSON", "expected #{this} not to be JSON");
    };
  });
  Assertion.overwriteMethod("jsonBody", (/** @type {Function} */ original) => {
    /** @type {(this: any, ...args: unknown[]) => unknown} */
    return function (...args) {
      if (this._obj instanceof Response) return original.apply(this, args);
      if (args.length === 0) return this.json;
      return typeof args[0] === "object" ? this.eql(args[0]) : this.deep.nested.property(...args);
    };
  });
}

/**
 * Beside the names of `scope` and the globals, an expression can use any variable by its bare name.
 * @param {string} expression
 * @param {object} scope
 */
function evaluate(expression, scope) {
  const variables = new Proxy(Object.create(null), {
    has: (_target, name) => typeof name === "string" && !(name in globalThis) && pm.variables.has(name),
    get: (_target, name) => (typeof name === "string" ? valueOf(name) : undefined),
  });
  const code = `with (this.variables) with (this.scope) return (${expression.replace(/;\s*$/, "")}\n);`;
  return new Function(code).call({ variables, scope });
}

/**
 * What the text after an operator stands for.
 * @param {string} typed
 * @param {object} scope
 * @returns {unknown}
 */
function operand(typed, scope) {
  // Only what the file spells is code. A value that is filled in never is.
  const isTemplate = !/^\s*["']/.test(typed) && /\$\{|\\/.test(typed);
  if (isTemplate) return interpolate(evaluate(`\`${typed.trim()}\``, scope));

  const text = interpolate(typed).trim();
  if (KEYWORDS.has(text)) return KEYWORDS.get(text);
  if (/^(["']).*\1$/s.test(text)) return text.slice(1, -1);
  return text !== "" && Number(text) <= Number.MAX_SAFE_INTEGER ? Number(text) : text;
}

/**
 * The forms in which an operator can take its operand.
 * @param {string} typed
 * @param {object} scope
 */
function operandsOf(typed, scope) {
  return {
    one: () => operand(typed, scope),
    list() {
      const items = typed.replace(/^\[(.*)\]$/s, "$1").split(",");
      return items.map((item) => operand(item, scope));
    },
    pattern: () => new RegExp(interpolate(typed.replace(/^\/(.*)\/$/s, "$1"))),
  };
}

/** @type {Record<string, (to: any, operands: ReturnType<typeof operandsOf>) => unknown>} */
const OPERATORS = {
  eq: (to, { one }) => to.equal(one()),
  neq: (to, { one }) => to.not.equal(one()),
  gt: (to, { one }) => to.be.above(one()),
  gte: (to, { one }) => to.be.least(one()),
  lt: (to, { one }) => to.be.below(one()),
  lte: (to, { one }) => to.be.most(one()),
  between: (to, { list }) => to.be.within(...list()),
  in: (to, { list }) => to.be.oneOf(list()),
  notIn: (to, { list }) => to.not.be.oneOf(list()),
  contains: (to, { one }) => to.include(one()),
  notContains: (to, { one }) => to.not.include(one()),
  length: (to, { one }) => to.have.lengthOf(one()),
  matches: (to, { pattern }) => (to._obj === undefined ? to.exist : to.match(pattern())),
  notMatches: (to, { pattern }) => to._obj === undefined || to.not.match(pattern()),
  startsWith: (to, { one }) => to.startWith(one()),
  endsWith: (to, { one }) => to.endWith(one()),
  isEmpty: (to) => to.be.empty,
  isNotEmpty: (to) => to.not.be.empty,
  isNull: (to) => to.be.null,
  isUndefined: (to) => to.be.undefined,
  isDefined: (to) => to.not.be.undefined,
  isTruthy: (to) => to.be.true,
  isFalsy: (to) => to.be.false,
  isJson: (to) => to.be.json,
  isNumber: (to) => to.be.a("number"),
  isString: (to) => to.be.a("string"),
  isBoolean: (to) => to.be.a("boolean"),
  isArray: (to) => to.be.an("array"),
};

/**
 * @param {string} expression
 * @param {string} expectation Such as `gte 3`. With no operator it is a value to equal.
 * @param {object} scope
 */
export function assert(expression, expectation, scope) {
  const [word] = expectation.split(" ");
  const hasOperator = Object.hasOwn(OPERATORS, word);
  const check = hasOperator ? OPERATORS[word] : OPERATORS.eq;
  const typed = hasOperator ? expectation.slice(word.length).trim() : expectation;

  runTest(`${expression}: ${expectation}`, () => {
    check(brunosChai().expect(evaluate(expression, scope)), operandsOf(typed, scope));
  });
}

/**
 * Sets a variable from the response. As in Bruno, one that cannot be set fails nothing.
 * @param {string} name
 * @param {string} expression
 * @param {object} scope
 */
export function capture(name, expression, scope) {
  let value;
  try {
    value = evaluate(expression, scope);
  } catch (thrown) {
    return warn(`The variable "${name}" was not set: ${messageOf(thrown)}`);
  }
  setVar(name, value);
}

/**
 * Gives a placeholder such as `{{user.id}}` the member of the variable `user`.
 * @param {string} path
 */
export function fill(path) {
  const [name, ...keys] = path.split(/[.[\]]+/).filter(Boolean);
  const value = keys.reduce((/** @type {any} */ outer, key) => outer?.[key], valueOf(name));

  if (value === undefined) pm.variables.unset(path);
  else pm.variables.set(path, value);
}

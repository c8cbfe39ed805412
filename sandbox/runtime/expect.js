// `pm.expect`, which is chai's, and `pm.response.to`, which loads chai only for what checks.js does not have.

import { asserter, METHODS, PROPERTIES } from "./checks.js";
import { library } from "./libraries.js";
import { Response } from "./response.js";
import { fallback } from "./unsupported.js";

const WORDS = ["to", "be", "been", "is", "and", "has", "have", "with", "that", "which", "does"];

let taught = false;

export class Chain {
  /** @param {unknown} subject */
  constructor(subject) {
    if (!taught) teachChain();
    this.subject = subject;
    this.negated = false;
  }

  get not() {
    this.negated = true;
    return this;
  }
}

/**
 * @param {object} prototype
 * @param {string} name
 * @param {(this: Chain) => unknown} get
 */
const getter = (prototype, name, get) => Object.defineProperty(prototype, name, { get });

function teachChain() {
  taught = true;
  const { prototype } = Chain;
  /** @this {Chain} */
  function itself() {
    return this;
  }
  for (const word of WORDS) getter(prototype, word, itself);
  for (const [name, check] of Object.entries(PROPERTIES)) {
    getter(prototype, name, function () {
      check(asserter(this.negated), this.subject);
      return this;
    });
  }
  for (const [name, check] of Object.entries(METHODS)) {
    /** @type {(this: Chain, ...args: unknown[]) => Chain} */
    const value = function (...args) {
      check(asserter(this.negated), this.subject, ...args);
      return this;
    };
    Object.defineProperty(prototype, name, { value });
  }
  const toChai = fallback((name, /** @type {Chain} */ chain) => {
    const { subject, negated } = chain;
    const assertion = negated ? chai().expect(subject).not : chai().expect(subject);
    const member = assertion[name];
    // A plain method needs its assertion as `this`; a chainable one is a function that inherits from it.
    if (typeof member !== "function") return member;
    return Object.setPrototypeOf((/** @type {unknown[]} */ ...args) => Reflect.apply(member, assertion, args), member);
  });
  Object.setPrototypeOf(prototype, toChai);
}

/** @type {any} */
let loaded;

export function chai() {
  if (loaded) return loaded;
  const chai = library("chai");
  const { Assertion, config, util } = chai;
  // A cut could leave half of a secret, which the redactor would miss.
  config.truncateThreshold = 0;
  // chai wraps every link of a chain in a proxy to catch misspellings. One at the end of the prototypes does the same
  // in a fraction of the time.
  config.useProxy = false;

  /** @param {any} assertion */
  const assertOf = (assertion) => asserter(Boolean(util.flag(assertion, "negate")));
  for (const [name, check] of Object.entries(PROPERTIES)) {
    Assertion.overwriteProperty(name, (/** @type {Function} */ original) => {
      /** @this {any} */
      return function () {
        if (name === "ok" && !(this._obj instanceof Response)) original.call(this);
        else check(assertOf(this), this._obj);
      };
    });
  }
  for (const [name, check] of Object.entries(METHODS)) {
    /** @type {(this: any, ...args: unknown[]) => void} */
    const method = function (...args) {
      check(assertOf(this), this._obj, ...args);
    };
    Assertion.addMethod(name, method);
  }
  /** @type {Record<string, (response: Response) => number>} */
  const measures = {
    responseTime: (response) => response.responseTime,
    responseSize: (response) => response.size().total,
  };
  for (const [name, measure] of Object.entries(measures)) {
    /** @type {(this: any, ...wanted: unknown[]) => void} */
    const compare = function (...wanted) {
      if (wanted.length > 0) this.equal(wanted[0]);
    };
    /** @this {any} */
    const select = function () {
      this._obj = measure(this._obj);
    };
    Assertion.addChainableMethod(name, compare, select);
  }

  Object.defineProperty(Assertion.prototype, "__flags", { value: undefined, writable: true });
  const misspelt = fallback((name) => {
    throw new Error(`Invalid Chai property: ${name}`);
  });
  Object.setPrototypeOf(Assertion.prototype, misspelt);
  return (loaded = chai);
}

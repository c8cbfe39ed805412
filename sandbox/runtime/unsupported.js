// Names what hushpost lacks or does differently, so that neither passes in silence.

import { current } from "./state.js";

const MAX_NOTES = 100;

/** Names that the language and libraries look for on any object. */
const PROBES = ["then", "catch", "toJSON", "inspect"];

/** @param {string} name */
export function unsupported(name) {
  return new Error(`${name} is not supported in hushpost scripts.`);
}

/**
 * Warns in the console, once in a phase.
 * @param {string} text
 */
export function note(text) {
  const notes = (current.built.notes ??= new Set());
  if (notes.has(text) || notes.size >= MAX_NOTES) return;
  notes.add(text);
  current.outcome.console.push({ level: "warn", text });
}

/**
 * A prototype that answers for missing members. Members that exist never reach it, so they cost nothing extra.
 * @param {(name: string, receiver: any) => unknown} missing
 * @param {object} [base]
 */
export function fallback(missing, base = {}) {
  return new Proxy(base, {
    get: (target, name, receiver) =>
      typeof name === "symbol" || name in target || PROBES.includes(name)
        ? Reflect.get(target, name, receiver)
        : missing(name, receiver),
  });
}

/**
 * Reading a member that the object lacks throws.
 * @template {object} T
 * @param {string} path How scripts spell the object.
 * @param {T} object
 * @returns {T}
 */
export function closed(path, object) {
  const prototype = fallback((name) => {
    throw unsupported(`${path}.${name}`);
  });
  return Object.setPrototypeOf(object, prototype);
}

/**
 * A member that the object lacks is `undefined`, so that a script can test for it, and reading it is a warning.
 * @template {object} T
 * @param {string} path How scripts spell the object.
 * @param {T} object
 * @returns {T}
 */
export function watched(path, object) {
  const prototype = fallback((name) => {
    const { message } = unsupported(`${path}.${name}`);
    current.built.lastMissing = message;
    note(message);
  });
  return Object.setPrototypeOf(object, prototype);
}

/**
 * What is likely to have caused a `TypeError`, as a sentence to follow its message.
 * @param {unknown} thrown
 */
export function likelyCause(thrown) {
  const { lastMissing } = current.built;
  return thrown instanceof TypeError && lastMissing ? `. ${lastMissing}` : "";
}

// Values as text. Nothing here shortens a string or escapes it other than as JSON does: the server's redactor must
// find a secret whole.

import { likelyCause } from "./unsupported.js";

/**
 * For the console and for messages.
 * @param {any} value
 * @returns {string}
 */
export function show(value) {
  if (typeof value === "function") return `[Function ${value.name || "anonymous"}]`;
  if (typeof value !== "object" || value === null || value instanceof Error || value instanceof RegExp) {
    return String(value);
  }
  /** @type {unknown[]} */
  const parents = [];
  return JSON.stringify(value, function (_key, member) {
    if (typeof member === "bigint" || typeof member === "function") return show(member);
    if (typeof member !== "object" || member === null) return member;
    if (member instanceof Error || member instanceof RegExp) return String(member);
    if (member instanceof Map || member instanceof Set) return [...member];
    if (parents.includes(this)) parents.length = parents.indexOf(this) + 1;
    if (parents.includes(member)) return "[Circular]";
    parents.push(member);
    return member;
  });
}

/**
 * As in an assertion's message.
 * @param {unknown} value
 */
export function quote(value) {
  return typeof value === "string" ? `'${value}'` : show(value);
}

/**
 * For a variable, a header or a body.
 * @param {any} value
 * @returns {string}
 */
export function toText(value) {
  if (value === undefined) return "";
  if (typeof value !== "object" || value === null) return String(value);
  const json = typeof value.toJSON === "function" ? value.toJSON() : value;
  if (typeof json === "string") return json;
  // A CryptoJS digest or a Buffer knows its own text.
  const printable = typeof value.toString === "function" && value.toString !== Object.prototype.toString;
  return printable && !Array.isArray(value) ? String(value) : JSON.stringify(value);
}

/**
 * The message of whatever was thrown.
 * @param {any} thrown
 */
export function messageOf(thrown) {
  if (typeof thrown?.message !== "string") return show(thrown);
  // chai writes a quote inside a string as \', which is not a form that the redactor reads.
  if (thrown.name !== "AssertionError") return thrown.message + likelyCause(thrown);
  return thrown.message.replace(/\\[\\']/g, (/** @type {string} */ escape) => (escape === "\\'" ? "'" : escape));
}

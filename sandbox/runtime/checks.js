// Postman's assertions on requests and responses. They work without chai, which expect.js also teaches them to.

import { warn } from "./console.js";
import { library } from "./libraries.js";
import { Request } from "./request.js";
import { Response } from "./response.js";
import { quote } from "./text.js";

/**
 * `assert` takes what holds, what was expected ("have a body") and what was found instead. It knows of any `not`.
 * @typedef {(holds: boolean, subject: string, expected: string, found?: () => string) => void} Assert
 * @typedef {(assert: Assert, subject: any, ...args: any[]) => void} Check
 */

/** @param {string} message */
export function assertionError(message) {
  return Object.assign(new Error(message), { name: "AssertionError" });
}

/** @param {unknown} subject */
function response(subject) {
  if (subject instanceof Response) return subject;
  throw assertionError(`expecting a postman response object but got ${quote(subject)}`);
}

/** @param {unknown} subject */
function parsed(subject) {
  const checked = response(subject);
  try {
    return checked.json();
  } catch (error) {
    if (error instanceof SyntaxError) return undefined;
    throw error;
  }
}

/** @type {(a: any, b: any) => boolean} */
function sameJson(a, b) {
  if (typeof a !== "object" || typeof b !== "object" || !a || !b) return a === b;
  const keys = Object.keys(a);
  if (Array.isArray(a) !== Array.isArray(b) || keys.length !== Object.keys(b).length) return false;
  return keys.every((key) => Object.hasOwn(b, key) && sameJson(a[key], b[key]));
}

/**
 * The value at a path such as `a.b[0]`, or undefined.
 * @param {any} json
 * @param {string} path
 */
function at(json, path) {
  const keys = Object.hasOwn(Object(json), path) ? [path] : (path.match(/[^.[\]'"]+/g) ?? [path]);
  return keys.reduce((value, key) => (Object.hasOwn(Object(value), key) ? value[key] : undefined), json);
}

/** Compiling a schema takes far longer than using it. @type {Map<string, {ajv: any, validate: any}>} */
const validators = new Map();
const MAX_VALIDATORS = 32;

/**
 * @param {object} schema
 * @param {object} [options]
 */
function validatorFor(schema, options) {
  const key = JSON.stringify(schema);
  let found = options ? undefined : validators.get(key);
  if (!found) {
    const ajv = new (library("ajv"))({ allErrors: true, logger: false, ...options });
    found = { ajv, validate: ajv.compile(JSON.parse(key)) };
    if (validators.size >= MAX_VALIDATORS) validators.clear();
    if (!options) validators.set(key, found);
  }
  return found;
}

/** @type {Check} */
function statusCode(assert, subject, wanted) {
  const { code } = response(subject);
  assert(code === Number(wanted), "response", `have status code ${wanted}`, () => `got ${code}`);
}

/** @type {Check} */
function statusReason(assert, subject, wanted) {
  const { status } = response(subject);
  assert(status === String(wanted), "response", `have status reason '${wanted}'`, () => `got '${status}'`);
}

/** @type {(...classes: number[]) => Check} */
const inClass =
  (...classes) =>
  (assert, subject) => {
    const { code } = response(subject);
    const expected = `be ${classes.join("XX or ")}XX`;
    assert(classes.includes(Math.floor(code / 100)), "response code", expected, () => `found ${code}`);
  };

/** Postman checks the reason as well as the code. @type {(code: number, reason: string) => Check} */
const is = (code, reason) => (assert, subject) => {
  const found = response(subject).status.toUpperCase();
  assert(found === reason, "response", `have status reason '${reason}'`, () => `got '${found}'`);
  statusCode(assert, subject, code);
};

/** @type {Check} */
const withBody = (assert, subject) => assert(response(subject).text() !== "", "response", "have content in body");

/** @type {Check} */
const json = (assert, subject) => assert(parsed(subject) !== undefined, "response body", "be a valid json");

/** Those that are written without a call. @type {Record<string, Check>} */
export const PROPERTIES = {
  info: inClass(1),
  success: inClass(2),
  redirection: inClass(3),
  clientError: inClass(4),
  serverError: inClass(5),
  error: inClass(4, 5),
  ok: (assert, subject) =>
    subject instanceof Response ? is(200, "OK")(assert, subject) : assert(Boolean(subject), "request", "be truthy"),
  accepted: is(202, "ACCEPTED"),
  withoutContent: is(204, "NO CONTENT"),
  badRequest: is(400, "BAD REQUEST"),
  unauthorized: is(401, "UNAUTHORIZED"),
  unauthorised: is(401, "UNAUTHORIZED"),
  forbidden: is(403, "FORBIDDEN"),
  notFound: is(404, "NOT FOUND"),
  notAcceptable: is(406, "NOT ACCEPTABLE"),
  rateLimited: is(429, "TOO MANY REQUESTS"),
  withBody,
  json,
  postmanRequest: (assert, subject) => assert(subject instanceof Request, "value", "be a request"),
  postmanResponse: (assert, subject) => assert(subject instanceof Response, "value", "be a response"),
  postmanRequestOrResponse: (assert, subject) =>
    assert(subject instanceof Request || subject instanceof Response, "value", "be a request or a response"),
};

/** @type {Record<string, Check>} */
export const METHODS = {
  statusCode,
  statusReason,
  status: (assert, subject, wanted) =>
    (typeof wanted === "number" ? statusCode : statusReason)(assert, subject, wanted),
  statusCodeClass: (assert, subject, wanted) => inClass(wanted)(assert, subject),

  header(assert, subject, name, ...value) {
    const kind = subject instanceof Request ? "request" : "response";
    const { headers } = subject instanceof Request ? subject : response(subject);
    assert(headers.has(name), kind, `have header with key '${name}'`);
    if (value.length === 0) return;
    const found = headers.get(name);
    assert(found === value[0], `'${name}' ${kind} header`, `be ${quote(value[0])}`, () => `got ${quote(found)}`);
  },

  body(assert, subject, ...args) {
    if (args.length === 0) return withBody(assert, subject);
    const [wanted] = args;
    const text = response(subject).text();
    const found = () => `got ${quote(text)}`;
    if (wanted instanceof RegExp) assert(text.search(wanted) >= 0, "response body text", `match ${wanted}`, found);
    else if (typeof wanted !== "object") assert(text === wanted, "response body", `equal ${quote(wanted)}`, found);
    else assert(sameJson(parsed(subject), wanted), "response body json", `equal ${quote(wanted)}`, found);
  },

  jsonBody(assert, subject, ...args) {
    if (args.length === 0) return json(assert, subject);
    const [path, wanted] = args;
    if (typeof path !== "string") {
      return warn("As in Postman, jsonBody checks nothing unless it is given a path. Use to.have.body(object).");
    }
    const found = at(parsed(subject), path);
    assert(found !== undefined, "response", `contain property '${path}'`);
    if (args.length === 1) return;
    const where = `response body json at "${path}"`;
    assert(sameJson(found, wanted), where, `contain ${quote(wanted)}`, () => `got ${quote(found)}`);
  },

  jsonSchema(assert, subject, schema, options) {
    if (typeof schema !== "object" || !schema) throw assertionError(`expected ${quote(schema)} to be an object`);
    const { ajv, validate } = validatorFor(schema, options);
    const valid = validate(subject instanceof Response ? subject.json() : subject);
    assert(valid, "data", "satisfy schema", () => `found following errors: \n${ajv.errorsText(validate.errors)}`);
  },
};

/** @type {(negated: boolean) => Assert} */
export const asserter = (negated) => (holds, subject, expected, found) => {
  if (holds !== negated) return;
  throw assertionError(
    negated
      ? `expected ${subject} to not ${expected}`
      : `expected ${subject} to ${expected}${found ? ` but ${found()}` : ""}`,
  );
};

// Bruno's `res`, over `pm.response`. It is also a function: `res("items..price")` queries the body.

import { parseIfJson } from "./bruno-variables.js";
import { pm } from "./pm.js";
import { current } from "./state.js";
import { closed } from "./unsupported.js";

/** @typedef {import("./response.js").Response} Response */

/** `.name`, `..name`, `[3]` or `[?]`. */
const STEP = /(\.\.)?([^.[\]]+)/g;

/**
 * With names in lower case. As in Node.js, cookies are a list, and any other header that repeats is joined.
 * @param {Response} response
 */
export function headersOf(response) {
  /** @type {Map<string, string[]>} */
  const lines = new Map();
  for (const { key, value } of response.headers) {
    const name = key.toLowerCase();
    lines.set(name, [...(lines.get(name) ?? []), value]);
  }

  const pairs = [...lines].map(([name, values]) => [name, name === "set-cookie" ? values : values.join(", ")]);
  return Object.fromEntries(pairs);
}

/** @param {any} found The matches of several items become one list, and none is `undefined`. */
function flatten(found) {
  if (!Array.isArray(found)) return found;
  const values = found.flat().filter((value) => value != null);
  return values.length > 0 ? values : undefined;
}

/** @type {(value: any, name: string, isDeep: boolean) => unknown} */
function member(value, name, isDeep) {
  if (typeof value !== "object" || value === null) return undefined;
  if (Array.isArray(value)) return flatten(value.map((item) => member(item, name, isDeep)));
  if (!isDeep) return flatten(value[name]);

  const others = Object.keys(value).filter((key) => key !== name);
  return flatten([value[name], ...others.map((key) => member(value[key], name, isDeep))]);
}

/**
 * @param {any} value
 * @param {any} rule The members that an item must have, or a function that keeps, drops or replaces one.
 */
function select(value, rule) {
  if (rule == null) throw new TypeError("Each [?] of a query needs a function or an object.");

  /** @param {any} item */
  const apply = (item) => {
    const matches = () => Object.entries(rule).every(([key, wanted]) => item[key] === wanted);
    const result = typeof rule === "function" ? rule(item) : matches();
    if (typeof result !== "boolean") return result;
    return result ? item : undefined;
  };
  return flatten(Array.isArray(value) ? value.filter((item) => item != null).map(apply) : apply(value));
}

/**
 * @param {any} value
 * @param {string} path
 * @param {unknown[]} rules
 */
function query(value, path, rules) {
  for (const [, deep, step] of path.replace(/\s/g, "").matchAll(STEP)) {
    if (value == null) break;
    if (step === "?") value = select(value, rules.shift());
    else if (/^\d+$/.test(step)) value = flatten(value[step]);
    else value = member(value, step, Boolean(deep));
  }
  return value;
}

/** @param {Response} response */
function make(response) {
  /** Parsed when first read. @type {{value: unknown} | undefined} */
  let body;
  const getBody = () => (body ??= { value: parseIfJson(response.text()) }).value;
  const getUrl = () => pm.request.url.toString();
  const headers = headersOf(response);

  /** @type {(path: string, ...rules: unknown[]) => unknown} */
  const res = (path, ...rules) => query(getBody(), path, rules);
  Object.defineProperties(res, { body: { get: getBody }, url: { get: getUrl } });
  Object.assign(res, {
    status: response.code,
    statusText: response.status,
    headers,
    responseTime: response.responseTime,
    getStatus: () => response.code,
    getStatusText: () => response.status,
    /** @param {unknown} name */
    getHeader: (name) => headers[String(name).toLowerCase()],
    getHeaders: () => headers,
    getBody,
    /** Only later scripts see it. @param {unknown} value */
    setBody: (value) => void (body = { value }),
    getResponseTime: () => response.responseTime,
    getUrl,
    getSize: () => response.size(),
    getDataBuffer: () => response.stream,
  });
  return closed("res", res);
}

/** `undefined` before the send. */
export function currentResponse() {
  return (current.built.brunoResponse ??= pm.response && make(pm.response));
}

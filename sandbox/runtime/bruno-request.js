// Bruno's `req`, over `pm.request`.

import { parseIfJson } from "./bruno-variables.js";
import { pm } from "./pm.js";
import { toText } from "./text.js";
import { closed } from "./unsupported.js";

/** Where Bruno's name for a kind of auth differs from Postman's. @type {Record<string, string>} */
const AUTH_NAMES = { noauth: "none", inherit: "none" };

/** @param {string} name */
function typedHeader(name) {
  const { headers } = pm.request;
  const matching = headers.filter((/** @type {any} */ item) => headers.fold(item.key) === headers.fold(name));
  return matching.findLast((item) => !item.disabled)?.value;
}

/** @param {string} name Bruno lists a JSON body's type among the headers. */
function getHeader(name) {
  const isTypeOfJson = /^content-type$/i.test(name) && pm.request.body.options?.raw?.language === "json";
  return typedHeader(name) ?? (isTypeOfJson ? "application/json" : undefined);
}

/** @param {string} name */
const deleteHeader = (name) => pm.request.headers.remove(name);

/** @type {(name: string, value: unknown) => void} */
function setHeader(name, value) {
  deleteHeader(name);
  if (value != null) pm.request.headers.add({ key: name, value: toText(value) });
}

const isJson = () => /json/i.test(getHeader("Content-Type"));

/** @param {{raw?: boolean}} [options] */
function getBody({ raw } = {}) {
  const { body } = pm.request;
  const fields = body.urlencoded ?? body.formdata;

  if (fields) {
    const enabled = fields.filter((/** @type {any} */ item) => !item.disabled);
    return enabled.map((/** @type {any} */ item) => ({ name: item.key, value: item.value, enabled: true }));
  }
  if (body.mode === "graphql") return { ...body.graphql };
  if (body.mode !== "raw") return undefined;
  return !raw && isJson() ? parseIfJson(body.raw) : body.raw;
}

/**
 * @param {any} data A list of fields, or an object of names and values.
 * @returns {{key: string, value: string}[]}
 */
export function formFields(data) {
  if (!Array.isArray(data)) return Object.entries(data).map(([key, value]) => ({ key, value: toText(value) }));
  return data
    .filter((field) => field.enabled !== false)
    .map(({ name, value }) => ({ key: name, value: toText(value) }));
}

/** @param {any} data */
function setBody(data) {
  const { body } = pm.request;
  const { mode } = body;
  const isObject = typeof data === "object" && data !== null;

  if (data == null) body.update({});
  else if (isObject && mode === "graphql") body.update({ mode, graphql: data });
  else if (isObject && (mode === "urlencoded" || mode === "formdata")) body.update({ mode, [mode]: formFields(data) });
  else if (mode === "urlencoded") body.update({ mode, urlencoded: toText(data) });
  else if (mode === "raw") body.raw = toText(data);
  else body.update({ mode: "raw", raw: toText(data), options: isObject ? { raw: { language: "json" } } : undefined });
}

export const req = closed("req", {
  get url() {
    return pm.request.url.toString();
  },
  get method() {
    return pm.request.method;
  },
  get headers() {
    return pm.request.headers.toObject(true, true, false);
  },
  get body() {
    return getBody();
  },
  get name() {
    return pm.info.requestName;
  },
  get pathParams() {
    return pm.request.url.variables.map(({ key, value }) => ({ name: key, value, type: "path" }));
  },

  /** @returns {string} */
  getUrl: () => req.url,
  /** @param {unknown} url */
  setUrl: (url) => void (pm.request.url = String(url)),
  getHost: () => pm.request.url.getRemote(),
  getPath: () => pm.request.url.getPath(),
  getQueryString: () => pm.request.url.getQueryString(),
  /** @returns {unknown} */
  getPathParams: () => req.pathParams,

  getMethod: () => pm.request.method,
  /** @param {string} method */
  setMethod: (method) => void (pm.request.method = method),

  getHeader,
  setHeader,
  deleteHeader,
  /** @returns {unknown} */
  getHeaders: () => req.headers,
  /** @param {object} headers */
  setHeaders(headers) {
    pm.request.headers.clear();
    for (const [name, value] of Object.entries(headers)) setHeader(name, value);
  },
  /** @param {string[]} names */
  deleteHeaders: (names) => names.forEach(deleteHeader),

  getBody,
  setBody,

  getName: () => pm.info.requestName,
  getAuthMode() {
    const type = pm.request.auth?.type ?? "none";
    return AUTH_NAMES[type] ?? type;
  },
  getExecutionMode: () => "cli",
});

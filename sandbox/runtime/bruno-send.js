// `bru.sendRequest` and the common part of axios, over `pm.sendRequest`.

import { formFields } from "./bruno-request.js";
import { headersOf } from "./bruno-response.js";
import { parseIfJson } from "./bruno-variables.js";
import { pm } from "./pm.js";
import { toText } from "./text.js";
import { closed, unsupported } from "./unsupported.js";

const OPTIONS = ["url", "baseURL", "method", "params", "headers", "data", "auth", "validateStatus", "timeout"];
const FORM = "application/x-www-form-urlencoded";

/** @param {any} config */
function urlOf({ url = "", baseURL, params }) {
  const isRelative = baseURL && !url.includes("://");
  const whole = isRelative ? `${baseURL.replace(/\/+$/, "")}/${url.replace(/^\/+/, "")}` : url;

  const given = Object.entries(params ?? {}).filter(([, value]) => value != null);
  const query = given.map((pair) => pair.map((text) => encodeURIComponent(toText(text))).join("=")).join("&");
  if (!query) return whole;
  return `${whole}${whole.includes("?") ? "&" : "?"}${query}`;
}

/**
 * @param {any} data
 * @param {string | undefined} type What the script gave as Content-Type.
 */
function bodyOf(data, type) {
  if (data == null) return undefined;
  if (typeof data !== "object" || typeof data.append === "function") return { mode: "raw", raw: String(data) };
  if (type?.includes(FORM)) return { mode: "urlencoded", urlencoded: formFields(data) };
  if (type?.includes("multipart/form-data")) return { mode: "formdata", formdata: formFields(data) };
  return { mode: "raw", raw: JSON.stringify(data), options: { raw: { language: "json" } } };
}

/** @param {any} config */
function toRequest(config) {
  const unknown = Object.keys(config).find((option) => !OPTIONS.includes(option));
  if (unknown) throw unsupported(`The request option "${unknown}"`);

  const header = formFields(config.headers ?? {});
  const type = header.find(({ key }) => key.toLowerCase() === "content-type")?.value;
  const body = bodyOf(config.data, type);
  if (body && !body.options && !type) header.push({ key: "Content-Type", value: FORM });

  const auth = config.auth && { type: "basic", basic: formFields(config.auth) };
  return { url: urlOf(config), method: config.method, header, body, auth };
}

/** @param {any} given A URL, or a request as axios takes it. */
async function send(given) {
  const config = typeof given === "string" ? { url: given } : given;
  const answer = /** @type {import("./response.js").Response} */ (await pm.sendRequest(toRequest(config)));

  const { code: status, status: statusText } = answer;
  const response = { status, statusText, headers: headersOf(answer), data: parseIfJson(answer.text()) };

  const { validateStatus = () => status >= 200 && status < 300 } = config;
  if (!validateStatus || validateStatus(status)) return response;
  throw Object.assign(new Error(`Request failed with status code ${status}`), { status, response });
}

/**
 * @param {unknown} config
 * @param {(error: unknown, response: unknown) => unknown} [callback]
 */
export function sendRequest(config, callback) {
  if (!callback) return send(config);
  return send(config).then(
    (response) => callback(null, response),
    (error) => callback(error, null),
  );
}

/** @type {(method: string) => (url: string, config?: object) => unknown} */
const withoutData = (method) => (url, config) => send({ ...config, method, url });

/** @type {(method: string) => (url: string, data?: unknown, config?: object) => unknown} */
const withData = (method) => (url, data, config) => send({ ...config, method, url, data });

/** @type {(first: string | object, config?: object) => unknown} */
const request = (first, config) => send(typeof first === "string" ? { ...config, url: first } : first);

export const axios = closed(
  "axios",
  Object.assign(request, {
    request,
    get: withoutData("GET"),
    head: withoutData("HEAD"),
    delete: withoutData("DELETE"),
    post: withData("POST"),
    put: withData("PUT"),
    patch: withData("PATCH"),
  }),
);

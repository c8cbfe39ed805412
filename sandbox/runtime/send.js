// `pm.sendRequest`.

import { toAuth } from "./auth.js";
import { Body } from "./body.js";
import { host } from "./host.js";
import { HeaderList } from "./list.js";
import { later } from "./loop.js";
import { noteDifference } from "./postman-notes.js";
import { Request } from "./request.js";
import { Response } from "./response.js";
import { fromSdk } from "./sdk.js";
import { note } from "./unsupported.js";
import { Url } from "./url.js";

const PLACEHOLDER = /{{[^{}"]+}}/;

/** @param {any} given */
function toFields(given) {
  if (typeof given === "string" || given instanceof Url || given?.host) given = { url: given };
  if (!given?.url) return null;

  if (given.headers && !given.header && !(given instanceof Request)) {
    note("pm.sendRequest sends `headers` too. Postman reads only `header`.");
  }
  const headers = new HeaderList().populate(given.header ?? given.headers);
  headers.remove((/** @type {any} */ header) => header.system);

  if (given.body?.urlencoded?.constructor === Object) {
    noteDifference("pm.sendRequest sends the members of an object as a form. Postman needs a list of keys and values.");
  }
  const body = given.body instanceof Body ? given.body : new Body({ type: "none" });
  if (body !== given.body) body.update(given.body);
  return {
    method: String(given.method ?? "GET").toUpperCase(),
    url: new Url(given.url).toString(),
    headers: headers.toRows(),
    body: body.toFields(),
    auth: given instanceof Request || !given.auth?.type ? undefined : toAuth(given.auth),
  };
}

/**
 * @param {unknown} request
 * @param {unknown} [callback]
 */
export function sendRequest(request, callback) {
  // Read now: a script may change the object and send it again before the first has gone.
  const fields = toFields(fromSdk(request));
  const nothingToSend = "pm.sendRequest needs a URL, or a request that has one.";
  if (!fields) note(nothingToSend);

  if (PLACEHOLDER.test(JSON.stringify(fields))) {
    noteDifference("pm.sendRequest fills in placeholders. Postman sends them as text.");
  }

  const send = () => {
    if (!fields) throw new TypeError(nothingToSend);
    return new Response(host("send", fields));
  };
  if (typeof callback !== "function") return later(send, undefined);

  /** @type {(error: unknown, response?: Response) => unknown} */
  const withHistory = (error, response) => callback(error, response, response && { cookies: response.cookies });
  return later(send, withHistory);
}

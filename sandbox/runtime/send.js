// `pm.sendRequest`.

import { Body } from "./body.js";
import { host } from "./host.js";
import { HeaderList, List } from "./list.js";
import { later } from "./loop.js";
import { Request } from "./request.js";
import { Response } from "./response.js";
import { toText } from "./text.js";
import { unsupported } from "./unsupported.js";
import { Url } from "./url.js";

/** @param {any} auth As a collection has it. */
function toAuth(auth) {
  const { type } = auth;
  const given = new List().populate(auth[type]);
  /** @param {string[]} names */
  const take = (...names) => Object.fromEntries(names.map((name) => [name, toText(given.get(name))]));
  switch (type) {
    case "noauth":
      return { type: "none" };
    case "bearer":
      return { type, ...take("token") };
    case "oauth2":
      return { type: "bearer", token: toText(given.get("accessToken")) };
    case "basic":
    case "digest":
      return { type, ...take("username", "password") };
    case "apikey": {
      // Its fields are called `key` and `value`, so their object form reads like one entry of a list.
      const fields = Array.isArray(auth.apikey) ? given.toObject() : auth.apikey;
      return { type: "apiKey", name: toText(fields.key), value: toText(fields.value), in: fields.in ?? "header" };
    }
    case "awsv4":
      return { type: "awsSigV4", ...take("accessKey", "secretKey", "sessionToken", "region", "service") };
    default:
      throw unsupported(`Auth of type "${type}" in pm.sendRequest`);
  }
}

/** @param {any} given */
function toFields(given) {
  if (typeof given === "string" || given instanceof Url) given = { url: given };
  if (!given?.url) throw new TypeError("pm.sendRequest needs a URL, or a request that has one.");
  const body = given.body instanceof Body ? given.body : new Body({ type: "none" });
  if (body !== given.body) body.update(given.body);
  return {
    method: String(given.method ?? "GET").toUpperCase(),
    url: new Url(given.url).toString(),
    headers: new HeaderList().populate(given.header ?? given.headers).toRows(),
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
  const fields = toFields(request);
  return later(() => new Response(host("send", fields)), callback);
}

// Postman's auth, as a script sets it on a request.

import { List } from "./list.js";
import { toText } from "./text.js";
import { unsupported } from "./unsupported.js";

/** @param {any} auth As a collection has it. */
export function toAuth(auth) {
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
      throw unsupported(`Setting auth of type "${type}"`);
  }
}

// `require` and `pm.require`.

import { atob, btoa } from "./base64.js";
import { chai } from "./expect.js";
import { library } from "./libraries.js";
import { timerFunctions } from "./loop.js";
import { unsupported } from "./unsupported.js";

const BUNDLED = (
  "ajv assert buffer cheerio crypto-js events lodash moment path postman-collection punycode querystring stream " +
  "string_decoder tv4 url util uuid xml2js"
).split(" ");

/** @param {unknown} given A name, or `npm:name@version`. There is one version of each library. */
export function require(given) {
  const name = String(given).replace(/^npm:(.+?)(@[^/]*)?$|^node:(.+)$/, "$1$3");
  if (BUNDLED.includes(name)) return library(name);
  switch (name) {
    case "chai":
      return chai();
    case "csv-parse/lib/sync":
      return library("csv-parse");
    case "atob":
      return atob;
    case "btoa":
      return btoa;
    case "json":
      return JSON;
    case "timers":
      return timerFunctions;
    default:
      throw unsupported(`The library "${given}"`);
  }
}

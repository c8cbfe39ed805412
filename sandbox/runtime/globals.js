// The global names of a script, with Postman's older API. Each is made when first read. A script may assign to any of
// them, and the next script gets it afresh.

import { atob, btoa } from "./base64.js";
import { console } from "./console.js";
import { asArray } from "./cookies.js";
import { randomHex } from "./host.js";
import { library } from "./libraries.js";
import { timerFunctions } from "./loop.js";
import { pm, setNextRequest } from "./pm.js";
import { require } from "./require.js";
import { record } from "./test.js";
import { show } from "./text.js";
import { watched } from "./unsupported.js";

/** What this script has read or assigned. @type {Record<string, any>} */
let values = Object.create(null);

/**
 * The older functions of a store. They keep the global object of the same name in step.
 * @param {"environment" | "globals"} store
 * @param {string} noun
 */
function legacyStore(store, noun) {
  return {
    /** @param {string} name */
    [`get${noun}`]: (name) => pm[store].get(name),
    /** @type {(name: string, value: any) => void} */
    [`set${noun}`]: (name, value) => {
      // Postman turns everything into text here, but for 0, null and undefined.
      const stored = value || value === false ? String(value) : value;
      pm[store].set(name, stored);
      if (values[store]) values[store][name] = stored;
    },
    /** @param {string} name */
    [`clear${noun}`]: (name) => {
      pm[store].unset(name);
      delete values[store]?.[name];
    },
    [`clear${noun}s`]: () => {
      pm[store].clear();
      delete values[store];
    },
  };
}

const postman = watched("postman", {
  ...legacyStore("environment", "EnvironmentVariable"),
  ...legacyStore("globals", "GlobalVariable"),
  setNextRequest,
  /** @param {string} name */
  getResponseHeader: (name) => pm.response?.headers.get(name),
  /** @param {string} name */
  getResponseCookie: (name) => pm.cookies.one(name),
});

function legacyRequest() {
  const { id, name, description, method, url, headers, body } = pm.request;
  const data = (body.urlencoded ?? body.formdata)?.toObject(true) ?? (body.toString() || {});
  return { id, name, description, method, url: url.toString(), headers: headers.toObject(true), data };
}

/** @param {string} xml */
function xml2Json(xml) {
  let json = {};
  /** @type {(error: unknown, result: any) => void} */
  const keep = (_error, result) => (json = result);
  library("xml2js").parseString(xml, { explicitArray: false, trim: true }, keep);
  return json;
}

/** Where uuid and CryptoJS get their randomness. */
const crypto = {
  /** @param {ArrayBufferView} array */
  getRandomValues(array) {
    const bytes = new Uint8Array(array.buffer, array.byteOffset, array.byteLength);
    const hex = randomHex(bytes.length);
    for (let index = 0; index < bytes.length; index++) bytes[index] = parseInt(hex.slice(2 * index, 2 * index + 2), 16);
    return array;
  },
  randomUUID: () =>
    randomHex(16).replace(
      /(.{8})(.{4}).(.{3})(.)(.{3})/,
      (_all, a, b, c, variant, d) => `${a}-${b}-4${c}-${"89ab"[parseInt(variant, 16) & 3]}${d}-`,
    ),
};

/** @type {Record<string, () => unknown>} */
const MAKERS = {
  pm: () => pm,
  postman: () => postman,
  console: () => console,
  require: () => require,
  atob: () => atob,
  btoa: () => btoa,
  crypto: () => crypto,
  xml2Json: () => xml2Json,
  tests: () => ({}),
  request: legacyRequest,
  environment: () => pm.environment.toObject(),
  globals: () => pm.globals.toObject(),
  data: () => pm.iterationData.toObject(),
  iteration: () => pm.info.iteration,
  responseBody: () => pm.response?.text(),
  responseCode: () => pm.response?.details(),
  responseHeaders: () => pm.response?.headers.toObject(true, true, false),
  responseTime: () => pm.response?.responseTime,
  responseCookies: () => pm.response && asArray(pm.cookies),
  _: () => library("lodash-global"),
  Buffer: () => library("buffer").Buffer,
  CryptoJS: () => library("crypto-js"),
  cheerio: () => library("cheerio"),
  tv4: () => library("tv4"),
  Intl: () => library("intl"),
  URL: () => library("web").URL,
  URLSearchParams: () => library("web").URLSearchParams,
  structuredClone: () => library("web").structuredClone,
  TextEncoder: () => library("text-encoding").TextEncoder,
  TextDecoder: () => library("text-encoding").TextDecoder,
};

for (const [name, make] of Object.entries(MAKERS)) {
  Object.defineProperty(globalThis, name, {
    configurable: true,
    get: () => (name in values ? values[name] : (values[name] = make())),
    set: (value) => {
      values[name] = value;
    },
  });
}
Object.assign(globalThis, timerFunctions);

export function resetGlobals() {
  values = Object.create(null);
}

/** Turns what the script put in `tests` into results. */
export function recordLegacyTests() {
  const { tests } = values;
  if (!tests) return;
  values.tests = {};
  for (const [name, value] of Object.entries(tests)) {
    record(name, Boolean(value), value ? null : `expected ${show(value)} to be truthy`);
  }
}

// The names that a script written for Bruno sees. src/formats/bruno/unsupported.rs warns of what is not here.

import { assert, brunosChai, capture, fill } from "./bruno-checks.js";
import { cookies } from "./bruno-cookies.js";
import { req } from "./bruno-request.js";
import { currentResponse } from "./bruno-response.js";
import { axios, sendRequest } from "./bruno-send.js";
import { interpolate, typed, variableFunctions } from "./bruno-variables.js";
import { randomHex } from "./host.js";
import { timerFunctions } from "./loop.js";
import { pm, setNextRequest } from "./pm.js";
import { require } from "./require.js";
import { current } from "./state.js";
import { runTest } from "./test.js";
import { closed } from "./unsupported.js";

const ID_LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_-";

const iterationData = closed("bru.runner.iterationData", {
  /** @param {string} [name] */
  get: (name) => (name ? pm.iterationData.get(name) : pm.iterationData.toObject()),
  has: pm.iterationData.has,
  stringify: () => JSON.stringify(pm.iterationData.toObject()),
});

const runner = closed("bru.runner", {
  setNextRequest,
  stopExecution: () => setNextRequest(null),
  /** Unlike Postman's, it lets the script go on. */
  skipRequest() {
    if (current.job.phase === "pre") current.outcome.skip = true;
  },
  iterationData,
  get iterationIndex() {
    return current.job.info.iteration;
  },
  get totalIterations() {
    return current.job.info.iterationCount;
  },
});

const bru = closed("bru", {
  ...variableFunctions,
  interpolate,
  getEnvName: () => pm.environment.name,
  getCollectionName: () => current.job.info.location[0],
  /** @param {number} ms */
  sleep: (ms) => new Promise((resolve) => timerFunctions.setTimeout(resolve, ms)),
  isSafeMode: () => true,
  setNextRequest,
  sendRequest,
  runner,
  cookies,
});

/**
 * @param {unknown} name
 * @param {() => unknown} body It never takes `done`.
 */
function test(name, body) {
  runTest(String(name), () => body());
}

function nanoid(length = 21) {
  return randomHex(length).replace(/../g, (byte) => ID_LETTERS[parseInt(byte, 16) % ID_LETTERS.length]);
}

/** @param {unknown} name */
function requireLibrary(name) {
  if (name === "axios") return axios;
  if (name === "nanoid") return { nanoid };
  return name === "chai" ? brunosChai() : require(name);
}

/** What an import writes for all that is not a script in Bruno. */
const bruno = closed("bruno", {
  typed,
  fill,
  /** @type {(name: string, expression: string) => void} */
  capture: (name, expression) => capture(name, expression, makeScope()),
  /** @type {(expression: string, expectation: string) => void} */
  assert: (expression, expectation) => assert(expression, expectation, makeScope()),
});

/** @type {Record<string, () => unknown>} */
const MAKERS = {
  bru: () => bru,
  bruno: () => bruno,
  req: () => req,
  res: currentResponse,
  test: () => test,
  expect: () => brunosChai().expect,
  assert: () => brunosChai().assert,
  require: () => requireLibrary,
  axios: () => axios,
  moment: () => require("moment"),
  uuid: () => require("uuid"),
  Ajv: () => require("ajv"),
};

/** Makes each name when it is read. */
const lazyNames = Object.create(null);
for (const [name, get] of Object.entries(MAKERS)) {
  Object.defineProperty(lazyNames, name, {
    get,
    set(value) {
      Object.defineProperty(this, name, { value, writable: true });
    },
  });
}

/**
 * A script may assign to any of the names, and the next one gets it afresh.
 * @returns {object}
 */
export function makeScope() {
  return Object.create(lazyNames);
}

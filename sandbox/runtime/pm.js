// The `pm` object. There is one for the whole context; its getters read the job at hand.

import { requestCookies } from "./cookies.js";
import { chai } from "./expect.js";
import { host } from "./host.js";
import { Request } from "./request.js";
import { require } from "./require.js";
import { Response } from "./response.js";
import { sendRequest } from "./send.js";
import { current, SKIP } from "./state.js";
import { record, runTest } from "./test.js";
import { watched } from "./unsupported.js";
import { makeStore } from "./variables.js";

/** @type {(name: unknown, body?: unknown) => unknown} */
function test(name, body) {
  runTest(String(name), body);
  return pm;
}

/** @type {(name: unknown) => unknown} */
test.skip = (name) => {
  record(String(name), true, "skipped");
  return pm;
};

test.index = () => current.outcome.tests.length;

/** @param {unknown} name */
export function setNextRequest(name) {
  if (name === undefined) delete current.outcome.next;
  else current.outcome.next = name === null ? null : String(name);
}

const execution = watched("pm.execution", {
  setNextRequest,
  skipRequest() {
    if (current.job.phase !== "pre") throw new Error("pm.execution.skipRequest works only before the request is sent.");
    current.outcome.skip = true;
    throw SKIP;
  },
  get location() {
    const { location } = current.job.info;
    return Object.defineProperty([...location], "current", { value: current.script.owner });
  },
});

export const pm = watched("pm", {
  test,
  get expect() {
    return chai().expect;
  },
  variables: makeStore("variables"),
  environment: makeStore("environment"),
  collectionVariables: makeStore("collectionVariables"),
  globals: makeStore("globals"),
  iterationData: makeStore("iterationData"),
  get info() {
    const { requestName, requestId, iteration, iterationCount } = current.job.info;
    const eventName = current.job.phase === "pre" ? "prerequest" : "test";
    return { eventName, requestName, requestId, iteration, iterationCount };
  },
  /** @returns {Request} */
  get request() {
    // After the send the request stays with the server, which needs to know whether a script has read it.
    const { request, phase } = current.job;
    return (current.built.request ??= new Request(request ?? host("request", {}), phase === "post"));
  },
  /** @returns {Response | undefined} */
  get response() {
    return (current.built.response ??= current.job.response ? new Response(current.job.response) : undefined);
  },
  /** @returns {ReturnType<typeof requestCookies>} */
  get cookies() {
    return (current.built.cookies ??= requestCookies());
  },
  sendRequest,
  execution,
  require,
  // There is nowhere to draw a visualisation, and no result depends on one.
  visualizer: watched("pm.visualizer", { set() {}, clear() {} }),
});

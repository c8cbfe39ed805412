// `pm.test`.

import { warn } from "./console.js";
import { current, SKIP } from "./state.js";
import { messageOf } from "./text.js";

/** Asynchronous tests that have not ended. @type {Set<{name: string}>} */
const unfinished = new Set();

/**
 * @param {string} name
 * @param {boolean} passed
 * @param {string | null} message
 */
export function record(name, passed, message) {
  current.outcome.tests.push({ name, passed, message });
}

/**
 * @param {string} name
 * @param {unknown} body
 */
export function runTest(name, body) {
  if (typeof body !== "function") return record(name, true, null);
  const test = { name };
  const pass = () => void (unfinished.delete(test) && record(name, true, null));
  /** @param {unknown} thrown */
  const fail = (thrown) => void (unfinished.delete(test) && thrown !== SKIP && record(name, false, messageOf(thrown)));
  unfinished.add(test);
  try {
    const takesDone = body.length > 0;
    const result = takesDone ? body((/** @type {unknown} */ error) => (error ? fail(error) : pass())) : body();
    if (result instanceof Promise) result.then(takesDone ? null : pass, fail);
    else if (!takesDone) pass();
  } catch (thrown) {
    fail(thrown);
    if (thrown === SKIP) throw thrown;
  }
}

/** As in Postman, such a test has no result. */
export function warnOfUnfinishedTests() {
  if (unfinished.size === 0) return;
  for (const { name } of unfinished) warn(`The test "${name}" never finished, so it has no result.`);
  unfinished.clear();
}

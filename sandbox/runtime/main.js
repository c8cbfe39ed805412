// The worker's entry point. See docs/scripts.md for what scripts are offered.

import "./builtins.js";
import { withBrunoParts } from "./bruno-parts.js";
import { chainOf, locate } from "./chain.js";
import { warn } from "./console.js";
import { recordLegacyTests, resetGlobals } from "./globals.js";
import { takeUnhandledRejections, toJson } from "./host.js";
import { runToEnd } from "./loop.js";
import { noteDifferencesOfSources } from "./postman-notes.js";
import { current } from "./state.js";
import { warnOfUnfinishedTests } from "./test.js";
import { messageOf } from "./text.js";
import { settleVariables } from "./variables.js";

const { parse } = JSON;

// Deep enough to reach a script's own line from inside a library.
Error.stackTraceLimit = 40;

/** The chain that is running, and the place in it. @type {import("./chain.js").Chain | null} */
let chain = null;
let index = 0;

/** @param {any} thrown */
function describe(thrown) {
  // QuickJS throws null when it has no memory left for an error.
  if (thrown === null) return "The script ran out of memory, or threw null.";
  try {
    const message = messageOf(thrown);
    return thrown instanceof Error ? `${thrown.name}: ${message}` : message;
  } catch {
    return "The script threw a value that cannot be shown.";
  }
}

/**
 * @param {unknown} thrown
 * @param {string} message
 */
function failure(thrown, message) {
  const { scripts } = current.job;
  const place = chain && locate(chain, thrown);
  try {
    recordLegacyTests();
  } catch {
    // A getter in `tests` threw, and may be the very failure that is being reported.
  }
  const script = scripts[place?.index ?? Math.min(index, scripts.length - 1)].name;
  return { script, line: place?.line ?? null, message };
}

/** As in Postman, they fail nothing. But the code after them has not run, so they must not pass in silence. */
function warnOfUnhandledRejections() {
  const messages = takeUnhandledRejections();
  if (current.outcome.skip) return;
  for (const message of messages) warn(`A promise that nothing awaits was rejected: ${message}`);
}

/**
 * @param {Script[]} scripts
 * @returns {Outcome["error"]}
 */
function runScripts(scripts) {
  index = 0;
  chain = null;
  chain = chainOf(scripts);
  noteDifferencesOfSources(chain, scripts);
  let next = chain.first;
  for (; next; index++) {
    const step = next;
    next = null;
    current.script = scripts[index];
    resetGlobals();
    try {
      runToEnd(() => step((following) => (next = following)));
      recordLegacyTests();
      settleVariables();
    } catch (thrown) {
      return failure(thrown, describe(thrown));
    } finally {
      warnOfUnfinishedTests();
      warnOfUnhandledRejections();
    }
    if (current.outcome.skip) return null;
  }
  const { broken } = chain;
  return broken && { script: scripts[index].name, line: broken.line, message: describe(broken.thrown) };
}

/**
 * Runs the scripts of one phase.
 * @param {string} jobJson A `Job`.
 * @returns {string} An `Outcome`.
 */
export function run(jobJson) {
  /** @type {Job} */
  const job = parse(jobJson);
  /** @type {Outcome} */
  const outcome = { request: null, tests: [], console: [], error: null };
  job.scripts = withBrunoParts(job.scripts);
  current.job = job;
  current.outcome = outcome;
  current.built = Object.create(null);

  outcome.error = runScripts(job.scripts);
  if (job.phase === "pre" && current.built.request && !outcome.error) {
    try {
      outcome.request = current.built.request.changes();
    } catch (thrown) {
      outcome.error = { script: job.scripts[job.scripts.length - 1].name, line: null, message: describe(thrown) };
    }
  }
  return toJson(outcome);
}

/**
 * The outcome of a job that `run` did not return from. No JavaScript can catch QuickJS's internal errors, such as
 * running out of memory or time, so the worker catches them, calls this, and then drops the context.
 * @param {string} message
 * @param {string} stack
 * @returns {string} An `Outcome`.
 */
export function abort(message, stack) {
  return toJson({ ...current.outcome, error: failure({ stack }, message) });
}

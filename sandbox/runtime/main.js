// The worker's entry point. See docs/scripts.md for what scripts are offered.

import { chainOf, locate } from "./chain.js";
import { recordLegacyTests, resetGlobals } from "./globals.js";
import { toJson } from "./host.js";
import { runToEnd } from "./loop.js";
import { current } from "./state.js";
import { warnOfUnfinishedTests } from "./test.js";
import { messageOf } from "./text.js";

const { parse } = JSON;

// Deep enough to reach a script's own line from inside a library.
Error.stackTraceLimit = 40;

/** Given up when a script fails, so that there is room to report one that used all the memory. */
let reserve = /** @type {ArrayBuffer | null} */ (null);
const RESERVE_BYTES = 256 * 1024;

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
 * @param {Script[]} scripts
 * @returns {Outcome["error"]}
 */
function runScripts(scripts) {
  const chain = chainOf(scripts);
  let next = chain.first;
  let index = 0;
  for (; next; index++) {
    const step = next;
    next = null;
    resetGlobals();
    try {
      runToEnd(() => step((following) => (next = following)));
    } catch (thrown) {
      reserve = null;
      const place = locate(chain, thrown);
      return { script: scripts[place?.index ?? index].name, line: place?.line ?? null, message: describe(thrown) };
    } finally {
      recordLegacyTests();
      warnOfUnfinishedTests();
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
  current.job = job;
  current.outcome = outcome;
  current.built = Object.create(null);
  reserve ??= new ArrayBuffer(RESERVE_BYTES);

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

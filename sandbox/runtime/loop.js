// Timers, and the event loop that runs one script to its end.

import { drain, host } from "./host.js";
import { current } from "./state.js";

/** @typedef {{due: number, every: number | null, run: () => unknown}} Timer */

const RESERVE_BYTES = 256 * 1024;
const MAX_DELAY = 2 ** 31 - 1;
const { now: wallClock } = Date;

/** @type {Map<number, Timer>} */
const timers = new Map();
let lastId = 0;
/** Never behind a timer that has fired, so that timers keep their order if the wall clock steps back. */
let clock = 0;
let failed = false;
/** @type {unknown} */
let failure;
/** Given up when a script fails, to make room for reporting one that used all the memory. @type {ArrayBuffer | null} */
let reserve = null;

const now = () => (clock = Math.max(clock, wallClock()));

/** @param {unknown} thrown */
function fail(thrown) {
  reserve = null;
  if (!failed) failure = thrown;
  failed = true;
}

/**
 * @param {unknown} callback
 * @param {unknown} delay
 * @param {unknown[]} args
 * @param {boolean} repeats
 */
function schedule(callback, delay, args, repeats) {
  // Collections in the wild pause with `setTimeout(undefined, 500)` or `setTimeout(f(), 500)`.
  const run = typeof callback === "function" ? () => callback(...args) : () => {};
  const asked = Math.ceil(Number(delay));
  const ms = asked > 0 && asked <= MAX_DELAY ? asked : 0;
  timers.set(++lastId, { due: now() + ms, every: repeats ? Math.max(ms, 1) : null, run });
  return lastId;
}

/** @type {(callback: unknown, delay?: unknown, ...args: unknown[]) => number} */
const setTimeout = (callback, delay, ...args) => schedule(callback, delay, args, false);
/** @type {(callback: unknown, delay?: unknown, ...args: unknown[]) => number} */
const setInterval = (callback, delay, ...args) => schedule(callback, delay, args, true);
/** @type {(callback: unknown, ...args: unknown[]) => number} */
const setImmediate = (callback, ...args) => schedule(callback, 0, args, false);
/** @type {(id: number) => void} */
const clear = (id) => void timers.delete(id);

export const timerFunctions = {
  setTimeout,
  setInterval,
  setImmediate,
  clearTimeout: clear,
  clearInterval: clear,
  clearImmediate: clear,
};

/**
 * Does `work` after the script's current turn, and gives its result to a Node-style callback or else a promise.
 * @param {() => unknown} work
 * @param {unknown} callback
 */
export function later(work, callback) {
  if (typeof callback !== "function") return new Promise(setImmediate).then(work);
  setImmediate(() => {
    let result;
    try {
      result = work();
    } catch (error) {
      return callback(error);
    }
    return callback(null, result);
  });
}

function fireNext() {
  const [id, timer] = [...timers].reduce((first, entry) => (entry[1].due < first[1].due ? entry : first));
  const ms = timer.due - now();
  if (ms > 0) host("sleep", { ms });
  clock = Math.max(clock, timer.due);
  if (timer.every === null) timers.delete(id);
  else timer.due = clock + timer.every;
  const result = timer.run();
  if (result instanceof Promise) result.catch(fail);
}

/**
 * Runs a script until it and its timers are done, and throws the first thing that any of them threw.
 * @param {() => Promise<unknown>} script
 */
export function runToEnd(script) {
  let finished = false;
  failed = false;
  clock = 0;
  try {
    reserve ??= new ArrayBuffer(RESERVE_BYTES);
    script().then(() => (finished = true), fail);
    for (drain(); timers.size > 0 && !failed && !current.outcome.skip; drain()) fireNext();
    // With no memory left, QuickJS drops the job that would have reported the failure. Then this throws.
    if (!finished && !failed) new ArrayBuffer(RESERVE_BYTES);
  } catch (thrown) {
    fail(thrown);
    // Promise jobs left in the queue would run in the next script.
    drain();
  } finally {
    timers.clear();
  }
  if (current.outcome.skip) return;
  if (failed) throw failure;
  if (!finished) throw new Error("The script awaits a promise that nothing is left to settle.");
}

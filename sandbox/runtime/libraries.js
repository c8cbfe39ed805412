// The bundles that build.js makes, each evaluated when first asked for.

import { evaluateLibrary } from "./host.js";

/** @type {Map<string, any>} */
const loaded = new Map();

/** @param {string} name */
export function library(name) {
  let exports = loaded.get(name);
  if (exports === undefined) {
    exports = evaluateLibrary(name);
    if (exports === undefined) throw new Error(`This script needs ${name}, but hushpost was built without npm.`);
    loaded.set(name, exports);
  }
  return exports;
}

// This is how one bundle loads another.
Object.defineProperty(globalThis, Symbol.for("library"), { value: library });

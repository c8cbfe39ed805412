// Bruno's variables, over Postman's stores.
//
// A runtime variable beats every other, and outlives the execution. No one store does both. So it is a local, and is
// also saved among the globals, and in the environment or the collection if that has the name and would hide it later.

import { pm } from "./pm.js";

/** @typedef {typeof pm.environment} Store */

/** The variables whose text stands for a number, a boolean or an object. @type {Set<string>} */
const typedNames = new Set();

/** The runtime variables of this execution or run. @type {Set<string>} */
const runtimeNames = new Set();

/** By name: what a store held before a runtime variable was saved there. @type {Map<string, {store: Store, value: unknown}>} */
const covered = new Map();

/** @param {string[]} names */
export function typed(names) {
  for (const name of names) typedNames.add(name);
}

/** @param {any} template */
export const interpolate = (template) => pm.variables.replaceIn(template);

/**
 * @param {unknown} text Anything that is not JSON stays as it is.
 * @returns {any}
 */
export function parseIfJson(text) {
  if (typeof text !== "string") return text;
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

/**
 * @param {Store} store
 * @param {string} name
 */
function read(store, name) {
  const before = covered.get(name);
  const value = before?.store === store ? before.value : store.get(name);
  if (typeof value !== "string") return value;

  const text = interpolate(value);
  const isRuntime = store === pm.variables && runtimeNames.has(name);
  return typedNames.has(name) && !isRuntime ? parseIfJson(text) : text;
}

/** @param {string} name The value that `{{name}}` has. */
export const valueOf = (name) => read(pm.variables, name);

/**
 * @param {string} name
 * @param {unknown} value
 */
export function setVar(name, value) {
  if (!name) throw new Error("A variable needs a name.");

  if (!runtimeNames.has(name)) {
    const store = [pm.environment, pm.collectionVariables].find((store) => store.has(name));
    if (store) covered.set(name, { store, value: store.get(name) });
  }

  pm.globals.set(name, value);
  covered.get(name)?.store.set(name, value);
  pm.variables.set(name, value);
  runtimeNames.add(name);
}

/** @param {string} name */
function deleteVar(name) {
  const before = covered.get(name);
  before?.store.set(name, before.value);
  covered.delete(name);

  pm.globals.unset(name);
  if (runtimeNames.delete(name)) pm.variables.unset(name);
}

/** @param {string} name */
const runtimeStore = (name) => (runtimeNames.has(name) ? pm.variables : pm.globals);

/**
 * The six functions of a store, such as `getEnvVar` and `deleteAllEnvVars`.
 * @param {string} noun
 * @param {Store} store
 */
function functionsOf(noun, store) {
  /** @param {string} name */
  const uncover = (name) => covered.get(name)?.store === store && covered.delete(name);

  return {
    /** @param {string} name */
    [`get${noun}`]: (name) => read(store, name),
    [`has${noun}`]: store.has,
    /** @type {(name: string, value: unknown) => void} */
    [`set${noun}`]: (name, value) => {
      uncover(name);
      store.set(name, value);
    },
    /** @param {string} name */
    [`delete${noun}`]: (name) => {
      uncover(name);
      store.unset(name);
    },
    [`getAll${noun}s`]: () =>
      Object.fromEntries(Object.keys(store.toObject()).map((name) => [name, read(store, name)])),
    [`deleteAll${noun}s`]: () => store.clear(),
  };
}

export const variableFunctions = {
  ...functionsOf("EnvVar", pm.environment),
  ...functionsOf("CollectionVar", pm.collectionVariables),
  ...functionsOf("GlobalEnvVar", pm.globals),
  setVar,
  deleteVar,
  /** @param {string} name */
  getVar: (name) => read(runtimeStore(name), name),
  /** @param {string} name */
  hasVar: (name) => runtimeStore(name).has(name),
  getAllVars: () => Object.fromEntries([...runtimeNames].map((name) => [name, pm.variables.get(name)])),
  deleteAllVars: () => [...runtimeNames].forEach(deleteVar),
  /** @param {string} name */
  getFolderVar: (name) => read(pm.collectionVariables, name),
  getRequestVar: valueOf,
  /** @param {string} name */
  getProcessEnv: (name) => pm.variables.get(`process.env.${name}`),
};

// The variable stores. The server keeps each store's values, as text or as JSON. What Postman has beyond that is
// remembered here, and is trusted only while the server's text still agrees with it, since a capture may write the same
// name between two scripts.

import { host } from "./host.js";
import { Item, List } from "./list.js";
import { isLikePostman, noteDifference } from "./postman-notes.js";
import { current } from "./state.js";
import { toText } from "./text.js";
import { unsupported, watched } from "./unsupported.js";

/** @typedef {{value: unknown}} Found */

/** Strongest first. */
const STORES = ["variables", "iterationData", "environment", "collectionVariables", "globals"];

/** For the type that `set` may be given. @type {Map<unknown, (value: unknown) => unknown>} */
const CASTS = new Map(Object.entries({ string: String, number: Number, boolean: Boolean }));

/**
 * By name, then by store: the values of this script that are more than their text, such as a Date or an object that it
 * still changes.
 * @type {Map<string, Map<string, {value: unknown, text: string, wasSet: boolean}>>}
 */
const originals = new Map();
/** By name, then by store: the text of an override or a cell that was unset. @type {Map<string, Map<string, string>>} */
const hidden = new Map();
/** The names that `pm.variables.set` was given. @type {Set<string>} */
const locals = new Set();

/** @type {(store: string, name: string) => Found | undefined} */
const ask = (store, name) => host("get", { store, name }) ?? undefined;

/**
 * What a script sees, given what the server has.
 * @param {string} store
 * @param {string} name
 * @param {Found | undefined} found
 * @returns {Found | undefined}
 */
function view(store, name, found) {
  if (!found || (!originals.has(name) && !hidden.has(name))) return found;

  const text = toText(found.value);
  const isAsked = (/** @type {string} */ other) => store === "variables" || other === store;
  for (const [other, original] of originals.get(name) ?? []) {
    if (isAsked(other) && original.text === text) return original;
  }

  const isHidden = STORES.some((other) => isAsked(other) && hidden.get(name)?.get(other) === text);
  if (!isHidden) return found;
  if (store !== "variables") return undefined;
  if (locals.has(name)) return found;

  for (const below of STORES.slice(1)) {
    const next = view(below, name, ask(below, name));
    if (next) return next;
  }
}

/**
 * Whether the server can give the value back by reading its text as JSON.
 * @param {unknown} value
 * @param {string} text
 */
function isJson(value, text) {
  if (typeof value === "object") return /^[[{]|^null$/.test(text) && JSON.stringify(value) === text;
  return typeof value === "boolean" || Number.isFinite(value);
}

/**
 * @param {string} store
 * @param {string} name
 * @param {unknown} value
 */
function setIn(store, name, value) {
  // As in Postman, a missing value is sent as `null`. Empty, it would turn `/users/{{id}}` into the path of all users.
  const text = toText(value ?? null);
  const json = isJson(value ?? null, text);
  host("set", { store, name, value: text, isJson: json });

  forget(store, name);
  if (store === "variables") locals.add(name);
  const isKeptByServer = typeof value === "string" || (json && value !== undefined && typeof value !== "object");
  if (!isKeptByServer) originalsOf(name).set(store, { value, text, wasSet: true });
}

/** @param {string} name */
function originalsOf(name) {
  const stores = originals.get(name) ?? new Map();
  originals.set(name, stores);
  return stores;
}

/**
 * Within one script, each read of an object gives the same one.
 * @param {string} store
 * @param {string} name
 */
function findIn(store, name) {
  const found = view(store, name, ask(store, name));
  const value = found?.value;
  if (typeof value === "object" && value !== null && !originalsOf(name).has(store)) {
    originalsOf(name).set(store, { value, text: toText(value), wasSet: false });
  }
  return found;
}

/**
 * @param {string} store
 * @param {string} name
 */
function unsetIn(store, name) {
  host("set", { store, name, value: null });
  forget(store, name);
  if (store === "variables") {
    locals.delete(name);
    return;
  }

  const left = ask(store, name);
  if (left) hidden.set(name, (hidden.get(name) ?? new Map()).set(store, toText(left.value)));
}

/**
 * @param {string} store
 * @param {string} name
 */
function forget(store, name) {
  originals.get(name)?.delete(store);
  hidden.get(name)?.delete(store);
}

/**
 * Ends a script. As in Postman, a value is saved as it is by now, and a later script gets a copy, which it can change
 * without changing the variable.
 */
export function settleVariables() {
  for (const [name, stores] of originals) {
    for (const [store, { value, text, wasSet }] of [...stores]) {
      if (wasSet && toText(value ?? null) !== text) setIn(store, name, value);
    }
  }
  originals.clear();
}

/**
 * @param {any} template
 * @returns {any}
 */
function replaceIn(template) {
  if (typeof template === "string") return template.includes("{{") ? host("replace", { text: template }) : template;
  if (typeof template !== "object" || template === null) return template;
  if (Array.isArray(template)) return template.map(replaceIn);
  if (typeof template.toJSON === "function") return replaceIn(template.toJSON());
  return Object.fromEntries(Object.entries(template).map(([key, value]) => [key, replaceIn(value)]));
}

/**
 * @param {string} store
 * @param {unknown} template
 */
function noteDifferencesOfReplacing(store, template) {
  for (const [, name] of String(JSON.stringify(template)).matchAll(/{{([^{}$"][^{}"]*)}}/g)) {
    const value = findIn("variables", name)?.value;
    if (store !== "variables" && toText(findIn(store, name)?.value) !== toText(value)) {
      noteDifference(`pm.${store}.replaceIn takes \`${name}\` from any scope. Postman reads only that one.`);
    }
    if (typeof value === "string" && value.includes("{{$")) {
      noteDifference(`\`${name}\` holds a generated value, which is the same at each use. Postman draws a new one.`);
    }
  }
}

/** @param {string} store */
export function makeStore(store) {
  /** @param {unknown} key */
  const find = (key) => findIn(store, String(key));

  const scope = {
    get name() {
      return (store === "environment" && current.job.info.environmentName) || undefined;
    },
    /** @param {unknown} key */
    get: (key) => find(key)?.value,
    /** @param {unknown} key */
    has: (key) => find(key) !== undefined,
    /**
     * @param {unknown} key
     * @param {unknown} value
     * @param {string} [type]
     */
    set(key, value, type) {
      if (store === "iterationData") throw unsupported("pm.iterationData.set");
      setIn(store, String(key), CASTS.get(type)?.(value) ?? value);
    },
    /** @param {unknown} key */
    unset: (key) => unsetIn(store, String(key)),
    clear() {
      for (const name of store === "variables" ? [...locals] : Object.keys(scope.toObject())) scope.unset(name);
    },
    /** @returns {Record<string, unknown>} */
    toObject() {
      const pairs = [];
      for (const [name, value] of Object.entries(host("all", { store }))) {
        const found = view(store, name, { value });
        if (found) pairs.push([name, found.value]);
      }
      return Object.fromEntries(pairs);
    },
    get values() {
      return new List(Object.entries(scope.toObject()).map(([key, value]) => new Item(key, value)));
    },
    toJSON: () => ({ name: scope.name, values: scope.values.toJSON() }),
    /** @param {unknown} template */
    replaceIn(template) {
      if (isLikePostman()) noteDifferencesOfReplacing(store, template);
      return replaceIn(template);
    },
  };
  return watched(`pm.${store}`, scope);
}

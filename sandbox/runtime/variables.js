// The variable stores. The server keeps text only, and one output per name for the environment, the collection and
// the globals together. What Postman has beyond that is remembered here, and is trusted only while the server's text
// still agrees with it, since a capture may write the same name between two scripts.

import { host } from "./host.js";
import { Item, List } from "./list.js";
import { current } from "./state.js";
import { toText } from "./text.js";
import { closed, unsupported } from "./unsupported.js";

/** @typedef {{store: string, value: unknown, text: string}} Entry */

/** The stores that write outputs, strongest first. */
const SHARED = ["environment", "collectionVariables", "globals"];

/** For the type that `set` may be given. @type {Map<unknown, (value: unknown) => unknown>} */
const CASTS = new Map(Object.entries({ string: String, number: Number, boolean: Boolean }));

/** What `pm.variables.set` was given. @type {Map<string, Entry>} */
const locals = new Map();
/** What each shared store was given, strongest first. The server has the first. @type {Map<string, Entry[]>} */
const outputs = new Map();
/** By name, then by store: the saved text that was unset. @type {Map<string, Map<string, string>>} */
const hidden = new Map();

/**
 * Text, but for a number, boolean, array or object from a JSON data file. `null` if the store lacks the name.
 * @type {(store: string, name: string) => unknown}
 */
const fetchText = (store, name) => host("get", { store, name });

/**
 * The entries for a name, unless something other than a script has written it since.
 * @param {string} name
 * @param {string} [store] A store whose text is at hand already.
 * @param {unknown} [text]
 */
function entriesOf(name, store, text) {
  const entries = outputs.get(name);
  if (!entries) return [];
  const [owner] = entries;
  if ((owner.store === store ? text : fetchText(owner.store, name)) === owner.text) return entries;
  outputs.delete(name);
  return [];
}

/**
 * What a script sees, given the server's text.
 * @param {string} store
 * @param {string} name
 * @param {unknown} text
 * @returns {{value: unknown} | undefined}
 */
function view(store, name, text) {
  if (store !== "variables") {
    const entry = entriesOf(name, store, text).find((entry) => entry.store === store);
    return entry ?? (text === null || hidden.get(name)?.get(store) === toText(text) ? undefined : { value: text });
  }
  if (text === null) return undefined;
  const entry = [locals.get(name), outputs.get(name)?.[0]].find((entry) => entry?.text === text);
  if (entry) return entry;
  if (![...(hidden.get(name)?.values() ?? [])].includes(toText(text))) return { value: text };
  for (const below of ["iterationData", ...SHARED]) {
    const found = view(below, name, fetchText(below, name));
    if (found) return found;
  }
}

/**
 * Sets a name in a shared store or, with no entry, unsets it.
 * @param {string} store
 * @param {string} name
 * @param {Entry | null} entry
 */
function write(store, name, entry) {
  const before = outputs.get(name) ?? [];
  const others = before.some((other) => other.store !== store) ? entriesOf(name) : [];
  const entries = others.filter((other) => other.store !== store);
  if (entry) entries.push(entry);
  entries.sort((a, b) => SHARED.indexOf(a.store) - SHARED.indexOf(b.store));
  const [owner] = entries;
  if (!owner) {
    host("set", { store, name, value: null });
    outputs.delete(name);
    return;
  }
  if (owner !== others[0]) host("set", { store: owner.store, name, value: owner.text });
  outputs.set(name, entries);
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

/** @param {string} store */
export function makeStore(store) {
  /** @param {unknown} key */
  const find = (key) => view(store, String(key), fetchText(store, String(key)));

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
      const name = String(key);
      value = CASTS.get(type)?.(value) ?? value;
      const entry = { store, value, text: toText(value) };
      if (store !== "variables") return write(store, name, entry);
      host("set", { store, name, value: entry.text });
      locals.set(name, entry);
    },
    /** @param {unknown} key */
    unset(key) {
      const name = String(key);
      if (store === "variables") {
        host("set", { store, name, value: null });
        locals.delete(name);
        return;
      }
      if (store !== "iterationData") write(store, name, null);
      const saved = fetchText(store, name);
      if (saved !== null) hidden.set(name, (hidden.get(name) ?? new Map()).set(store, toText(saved)));
    },
    clear() {
      for (const name of store === "variables" ? [...locals.keys()] : Object.keys(scope.toObject())) scope.unset(name);
    },
    /** @returns {Record<string, unknown>} */
    toObject() {
      /** @type {Map<string, unknown>} */
      const texts = new Map(Object.entries(host("all", { store })));
      const pairs = [];
      for (const name of new Set([...texts.keys(), ...outputs.keys()])) {
        const found = view(store, name, texts.get(name) ?? null);
        if (found) pairs.push([name, found.value]);
      }
      return Object.fromEntries(pairs);
    },
    get values() {
      return new List(Object.entries(scope.toObject()).map(([key, value]) => new Item(key, value)));
    },
    toJSON: () => ({ name: scope.name, values: scope.values.toJSON() }),
    replaceIn,
  };
  return closed(`pm.${store}`, scope);
}

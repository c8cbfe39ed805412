// `bru.cookies`, over `pm.cookies`.

import { pm } from "./pm.js";
import { closed } from "./unsupported.js";

/** @typedef {(error: unknown, result?: unknown) => unknown} Callback */

/** @param {any} cookie */
const plain = (cookie) => ({ key: cookie.key, value: cookie.value });

/**
 * @param {Promise<unknown>} promise
 * @param {unknown} callback
 */
function answer(promise, callback) {
  if (typeof callback !== "function") return promise;
  return promise.then((result) => callback(null, result), /** @type {Callback} */ (callback));
}

function jar() {
  const store = /** @type {any} */ (pm.cookies).jar();

  /** @type {(url: string) => Promise<{key: string, value: string}[]>} */
  const all = async (url) => (await store.getAll(url)).map(plain);
  /** @type {(url: string, name: string) => Promise<unknown>} */
  const one = async (url, name) => (await all(url)).find(({ key }) => key === name) ?? null;

  return closed("bru.cookies.jar()", {
    /** @type {(url: string, callback?: Callback) => unknown} */
    getCookies: (url, callback) => answer(all(url), callback),
    /** @type {(url: string, name: string, callback?: Callback) => unknown} */
    getCookie: (url, name, callback) => answer(one(url, name), callback),
    /** @type {(url: string, name: string, callback?: Callback) => unknown} */
    hasCookie: (url, name, callback) => answer(one(url, name).then(Boolean), callback),
    setCookie: store.set,
    /** @type {(url: string, cookies: object[], callback?: Callback) => unknown} */
    setCookies: (url, cookies, callback) =>
      answer(Promise.all(cookies.map((cookie) => store.set(url, cookie))), callback),
    deleteCookie: store.unset,
    deleteCookies: store.clear,
  });
}

export const cookies = closed("bru.cookies", {
  /** @param {string} name */
  get: (name) => pm.cookies.get(name),
  /** @type {(name: string, value?: string) => boolean} */
  has: (name, value) => pm.cookies.has(name, value),
  all: () => pm.cookies.map(plain),
  count: () => pm.cookies.count(),
  toObject: () => pm.cookies.toObject(),
  jar,
});

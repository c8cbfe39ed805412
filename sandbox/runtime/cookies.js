// `pm.cookies` and its jar.

import { host } from "./host.js";
import { Item, List } from "./list.js";
import { later } from "./loop.js";
import { closed } from "./unsupported.js";

/** @typedef {{name: string, value: string}} Cookie */

/** @param {Cookie[]} cookies */
export function cookieList(cookies) {
  return new List(cookies.map((cookie) => Item.from(cookie)));
}

/**
 * Scripts often name a bare domain. As https, it matches secure cookies too.
 * @param {unknown} url
 */
const absolute = (url) => (/^(\w+:\/\/|{{)/.test(String(url)) ? String(url) : `https://${url}`);

/** @type {(url: unknown) => Cookie[]} */
const cookiesFor = (url) => host("cookies", { url: absolute(url) });

/** @type {(url: unknown, name: unknown, value: string | null) => void} */
const store = (url, name, value) => void host("setCookie", { url: absolute(url), name: String(name), value });

/**
 * Changes the jar at once, since scripts that pass no callback still count on the change.
 * @param {() => unknown} change
 * @param {unknown} callback
 */
function apply(change, callback) {
  if (typeof callback === "function") return later(change, callback);
  return Promise.resolve(change());
}

function jar() {
  return closed("pm.cookies.jar()", {
    /** @type {(url: unknown, name: string, callback?: unknown) => unknown} */
    get: (url, name, callback) => later(() => cookieList(cookiesFor(url)).get(name), callback),
    /** @type {(url: unknown, ...rest: unknown[]) => unknown} */
    getAll: (url, ...rest) => later(() => cookieList(cookiesFor(url)).all(), rest.at(-1)),
    /** @type {(url: unknown, cookie: any, ...rest: unknown[]) => unknown} */
    set(url, cookie, ...rest) {
      const [name, value] =
        typeof cookie === "object"
          ? [cookie.name ?? cookie.key, cookie.value]
          : rest.length > 0 && typeof rest[0] !== "function"
            ? [cookie, rest[0]]
            : cookie.split(";")[0].split(/=(.*)/);
      return apply(() => {
        store(url, name, String(value ?? ""));
        return Item.from({ name, value });
      }, rest.at(-1));
    },
    /** @type {(url: unknown, name: string, callback?: unknown) => unknown} */
    unset: (url, name, callback) => apply(() => store(url, name, null), callback),
    /** @type {(url: unknown, callback?: unknown) => unknown} */
    clear: (url, callback) => apply(() => cookiesFor(url).forEach(({ name }) => store(url, name, null)), callback),
  });
}

/** The cookies for the request's URL. They are fetched when read: `pm.cookies.jar()` needs none. */
export function requestCookies() {
  /** @type {Item[] | undefined} */
  let members;
  return Object.defineProperties(new List(), {
    members: {
      get: () => (members ??= cookieList(host("cookies", {})).members),
      set: (given) => {
        members = given;
      },
    },
    jar: { value: jar },
  });
}

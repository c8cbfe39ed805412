// `pm.cookies` and its jar.

import { host } from "./host.js";
import { Item, List } from "./list.js";
import { later } from "./loop.js";
import { noteDifference } from "./postman-notes.js";
import { current } from "./state.js";
import { fallback, watched } from "./unsupported.js";

/** @typedef {{name: string, value: string, [attribute: string]: any}} CookieFields */

/** Each attribute's field, and its name in a `Set-Cookie` header. */
const ATTRIBUTES = Object.entries({
  expires: "Expires",
  maxAge: "Max-Age",
  domain: "Domain",
  path: "Path",
  secure: "Secure",
  httpOnly: "HttpOnly",
});

/** @param {CookieFields} cookie */
function attributesOf(cookie) {
  const given = ATTRIBUTES.filter(([field]) => cookie[field] || cookie[field] === 0);
  return given.map(([field, name]) => {
    if (cookie[field] === true) return name;
    return `${name}=${field === "expires" ? new Date(cookie.expires).toUTCString() : cookie[field]}`;
  });
}

/**
 * @param {string} setCookie
 * @returns {CookieFields}
 */
export function parseCookie(setCookie) {
  const pairs = setCookie.split(";").map((pair) => pair.split(/=(.*)/s).map((part) => part.trim()));
  const [[name, value = ""], ...attributes] = pairs;

  /** @type {CookieFields} */
  const cookie = { name, value };
  for (const [given, text] of attributes) {
    const known = ATTRIBUTES.find(([, attribute]) => attribute.toLowerCase() === given.toLowerCase());
    if (known) cookie[known[0]] = text ?? true;
  }
  return cookie;
}

class Cookie extends Item {
  /** @param {CookieFields} fields */
  constructor(fields) {
    super(fields.name, fields.value);
    Object.assign(this, fields, fields.expires && { expires: new Date(fields.expires) });
  }

  /** A list's `get` gives this, while `value` stays as it was sent. */
  valueOf() {
    try {
      return decodeURIComponent(this.value);
    } catch {
      return this.value;
    }
  }

  toString() {
    const attributes = attributesOf({ ...this, name: this.key, domain: undefined });
    return [`${this.key}=${this.value}`, ...attributes].join("; ");
  }
}

class CookieList extends List {
  /** @param {unknown} name */
  fold(name) {
    return String(name).toLowerCase();
  }

  /** @type {List["toObject"]} */
  toObject(excludeDisabled, caseSensitive = true, multiValue = true) {
    return super.toObject(excludeDisabled, caseSensitive, multiValue);
  }
}

/** @param {CookieFields[]} cookies */
export function cookieList(cookies) {
  return new CookieList(cookies.map((fields) => new Cookie(fields)));
}

/**
 * An array that also has a list's methods. Postman has given both over the years.
 * @param {any} list
 */
export function asArray(list) {
  const array = Object.defineProperty(list.all(), "count", { value: () => list.count() });
  return Object.setPrototypeOf(
    array,
    fallback((name) => list[name]?.bind?.(list) ?? list[name], Array.prototype),
  );
}

/**
 * Scripts often name a bare domain. As https, it matches secure cookies too.
 * @param {unknown} url
 */
const absolute = (url) => (/^(\w+:\/\/|{{)/.test(String(url)) ? String(url) : `https://${url}`);

/** @type {(url: unknown) => CookieFields[]} */
const cookiesFor = (url) => host("cookies", { url: absolute(url) });

/** @type {(url: unknown, name: unknown) => void} */
const remove = (url, name) => void host("setCookie", { url: absolute(url), name: String(name), value: null });

/** @type {(url: unknown, cookie: CookieFields) => Cookie} */
function store(url, cookie) {
  const { name, value } = cookie;
  const attributes = attributesOf(cookie).join("; ");
  host("setCookie", { url: absolute(url), name: String(name), value: String(value ?? ""), attributes });
  return new Cookie(cookie);
}

/**
 * `set` takes a cookie's fields, its name and value, or a `Set-Cookie` header.
 * @type {(given: any, value: any) => CookieFields}
 */
function toFields(given, value) {
  if (typeof given === "object") return { ...given, name: given.name ?? given.key };
  return value === undefined || typeof value === "function" ? parseCookie(given) : { name: given, value };
}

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
  return watched("pm.cookies.jar()", {
    /** @type {(url: unknown, name: string, callback?: unknown) => unknown} */
    get: (url, name, callback) => later(() => cookieList(cookiesFor(url)).get(name) ?? null, callback),
    /** @type {(url: unknown, ...rest: unknown[]) => unknown} */
    getAll: (url, ...rest) => later(() => asArray(cookieList(cookiesFor(url))), rest.at(-1)),
    /** @type {(url: unknown, cookie: any, ...rest: unknown[]) => unknown} */
    set: (url, cookie, ...rest) => apply(() => store(url, toFields(cookie, rest[0])), rest.at(-1)),
    /** @type {(url: unknown, name: string, callback?: unknown) => unknown} */
    unset: (url, name, callback) => apply(() => remove(url, name), callback),
    /** @type {(url: unknown, callback?: unknown) => unknown} */
    clear: (url, callback) => apply(() => cookiesFor(url).forEach(({ name }) => remove(url, name)), callback),
  });
}

function fetchCookies() {
  const { members } = cookieList(host("cookies", {}));
  if (current.job.phase === "pre" && members.length > 0) {
    noteDifference("pm.cookies has the jar's cookies before the send. Under newman it is empty until then.");
  }
  return members;
}

/** The cookies for the request's URL. They are fetched when read: `pm.cookies.jar()` needs none. */
export function requestCookies() {
  /** @type {Item[] | undefined} */
  let members;
  return Object.defineProperties(new CookieList(), {
    members: {
      get: () => (members ??= fetchCookies()),
      set: (given) => {
        members = given;
      },
    },
    jar: { value: jar },
  });
}

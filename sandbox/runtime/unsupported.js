// Makes what hushpost lacks fail with its name, where it would otherwise read as `undefined`.

/** Names that the language and libraries look for on any object. */
const PROBES = ["then", "catch", "toJSON", "inspect"];

/** @param {string} name */
export function unsupported(name) {
  return new Error(`${name} is not supported in hushpost scripts.`);
}

/**
 * A prototype that answers for missing members. Members that exist never reach it, so they cost nothing extra.
 * @param {(name: string, receiver: any) => unknown} missing
 * @param {object} [base]
 */
export function fallback(missing, base = {}) {
  return new Proxy(base, {
    get: (target, name, receiver) =>
      typeof name === "symbol" || name in target || PROBES.includes(name)
        ? Reflect.get(target, name, receiver)
        : missing(name, receiver),
  });
}

/**
 * @template {object} T
 * @param {string} path How scripts spell the object.
 * @param {T} object
 * @returns {T}
 */
export function closed(path, object) {
  const prototype = fallback((name) => {
    throw unsupported(`${path}.${name}`);
  });
  return Object.setPrototypeOf(object, prototype);
}

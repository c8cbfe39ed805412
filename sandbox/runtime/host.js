// The worker's natives. They are taken off the global object before any script runs.

const natives = /** @type {Natives} */ (/** @type {unknown} */ (globalThis));
const { __host: call } = natives;
const { parse, stringify } = JSON;

export const {
  __compile: compile,
  __library: evaluateLibrary,
  __drain: drain,
  __random: randomHex,
  __unhandled: takeUnhandledRejections,
} = natives;

for (const name of ["__host", "__compile", "__library", "__drain", "__random", "__unhandled"]) {
  Reflect.deleteProperty(globalThis, name);
}

/**
 * Asks the server, and throws its refusal.
 * @param {string} name
 * @param {object} args
 * @returns {any}
 */
export function host(name, args) {
  const answer = parse(call(name, toJson(args)));
  if (typeof answer.error === "string") throw new Error(answer.error);
  return answer.ok;
}

/**
 * JSON that the server can read: half a surrogate pair, which a script makes by cutting an emoji, is not UTF-8.
 * @param {unknown} value
 */
export function toJson(value) {
  const json = stringify(value);
  if (!json.includes("\\ud")) return json;
  return json.replace(/\\(?:\\|ud[89a-f][0-9a-f]{2})/g, (escape) => (escape === "\\\\" ? escape : "\ufffd"));
}

// Postman's `Url`. It may hold placeholders anywhere, so it is split and joined but never normalised.

import { Item, List, ParameterList } from "./list.js";

const PARTS = /^(?:([^:/?#]+):\/\/)?(?:([^/?#]*)@)?([^/?#]*?)(?::([^:/?#\]]*))?(\/[^?#]*)?(?:\?([^#]*))?(?:#(.*))?$/s;
const DOT_OUTSIDE_PLACEHOLDER = /\.(?![^{]*}})/;
const ENCODED = /%[0-9a-f]{2}/i;

/** @type {(parts: string | string[] | undefined, separator: string) => string} */
const join = (parts, separator) => (Array.isArray(parts) ? parts.join(separator) : (parts ?? ""));

export class Url {
  /** @type {string | undefined} */ protocol;
  /** @type {{user: string, password?: string} | undefined} */ auth;
  /** @type {string[]} */ host = [];
  /** @type {string | undefined} */ port;
  /** @type {string[] | undefined} */ path;
  /** @type {string | undefined} */ hash;
  /** The values of `:name` segments. */
  variables = new List();
  #query = new ParameterList();
  /** The parameters that were written in the URL's text rather than in rows. @type {Item[]} */
  #inline = [];

  /** @param {any} given */
  constructor(given) {
    this.update(given);
  }

  /** @returns {ParameterList} */
  get query() {
    return this.#query;
  }

  /** @param {any} given */
  set query(given) {
    this.#query.repopulate(given);
  }

  /** @param {any} given Text, or the parts as a collection has them. */
  update(given) {
    if (typeof given === "object" && given !== null && !(given instanceof Url) && given.host) {
      const path = join(given.path, "/").replace(/^\/?(?=.)/, "/");
      this.update(`${join(given.host, ".")}${path}`);
      this.protocol = given.protocol ?? this.protocol;
      this.port = given.port ?? this.port;
      this.hash = given.hash;
      this.query = given.query;
      this.variables.repopulate(given.variable);
      return;
    }
    const text = String(given?.raw ?? given ?? "").trim();
    const [, protocol, credentials, host, port, path, query, hash] = PARTS.exec(text) ?? [];
    const [user, ...password] = credentials?.split(":") ?? [];
    this.protocol = protocol;
    this.auth = user === undefined ? undefined : { user, password: password.length ? password.join(":") : undefined };
    this.host = host ? host.split(DOT_OUTSIDE_PLACEHOLDER) : [];
    this.port = port;
    this.path = path?.slice(1).split("/");
    this.hash = hash;
    this.query = query;
    this.#inline = this.#query.all();
  }

  getHost() {
    return join(this.host, ".");
  }

  /** @param {boolean} [forcePort] */
  getRemote(forcePort) {
    const port = this.port ?? (forcePort ? (this.protocol === "https" ? "443" : "80") : undefined);
    return port === undefined ? this.getHost() : `${this.getHost()}:${port}`;
  }

  /** @param {boolean} [unresolved] Leaves `:name` segments as they are. */
  getPath(unresolved) {
    const path = join(this.path, "/").replace(typeof this.path === "string" ? /^\/?/ : /^/, "/");
    return unresolved
      ? path
      : path.replace(/\/:([^/]+)/g, (all, name) => `/${this.variables.get(name) || all.slice(1)}`);
  }

  getQueryString() {
    return this.#query.toString();
  }

  getPathWithQuery() {
    const query = this.getQueryString();
    return this.getPath() + (query && `?${query}`);
  }

  /** @param {any} parameters */
  addQueryParams(parameters) {
    this.#query.populate(parameters);
  }

  /** @param {any} parameters */
  removeQueryParams(parameters) {
    for (const parameter of [parameters].flat()) this.#query.remove(parameter?.key ?? parameter);
  }

  /**
   * @param {string} query
   * @param {boolean} unresolved
   */
  #format(query, unresolved) {
    const { protocol, auth, hash } = this;
    return [
      protocol ? `${protocol.replace(/:(\/\/)?$/, "")}://` : "",
      auth ? `${auth.user}${auth.password === undefined ? "" : `:${auth.password}`}@` : "",
      this.getRemote(),
      this.path ? this.getPath(unresolved) : "",
      query && `?${query}`,
      hash === undefined ? "" : `#${hash}`,
    ].join("");
  }

  toString() {
    return this.#format(this.getQueryString(), false);
  }

  toJSON() {
    const { protocol, auth, host, port, path, hash } = this;
    return { protocol, auth, host, port, path, hash, query: this.#query.toJSON(), variable: this.variables.toJSON() };
  }

  /** As the server keeps it: what was in the text stays there, and the rest are rows. */
  toFields() {
    const inline = new ParameterList(this.#query.filter((/** @type {Item} */ item) => this.#inline.includes(item)));
    const query = this.#query.members.filter((item) => !this.#inline.includes(item)).map(toQueryRow);
    return { url: this.#format(inline.toString(), true), query, path: this.variables.toRows() };
  }
}

/**
 * Postman never encodes a `%` in a query, so scripts written for it encode values themselves.
 * @param {Item} given
 */
function toQueryRow(given) {
  const item = Item.from(given);
  const row = item.toRow();
  if (item.isEdited() && (item.value == null || ENCODED.test(row.value))) {
    return { ...row, value: row.value.replace(/[&#]/g, encodeURIComponent), encode: false };
  }
  return row;
}

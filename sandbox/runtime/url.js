// Postman's `Url`. It may hold placeholders anywhere, so it is split and joined but never normalised.

import { Item, List, ParameterList } from "./list.js";
import { fromSdk, sdk } from "./sdk.js";
import { note } from "./unsupported.js";

const PARTS = /^(?:([^:/?#]+):\/\/)?(?:([^/?#]*)@)?([^/?#]*?)(?::([^:/?#\]]*))?(\/[^?#]*)?(?:\?([^#]*))?(?:#(.*))?$/s;
const DOT_OUTSIDE_PLACEHOLDER = /\.(?![^{]*}})/;
const PLACEHOLDER_OR_CHARACTER = /(\{\{[\w.$-]+\}\})|[^]/gu;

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
    given = fromSdk(given);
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
    return unresolved ? path : path.replace(/(?<=\/):([^/.:]+)/g, (slot, name) => this.#pathValue(name) || slot);
  }

  /** @param {string} name */
  #pathValue(name) {
    const item = this.variables.one(name);
    if (!item || item.disabled) return "";

    const { value } = item.toRow();
    if (!item.isData()) return value;
    return value.replace(PLACEHOLDER_OR_CHARACTER, (text, placeholder) => placeholder ?? encodeURIComponent(text));
  }

  getOAuth1BaseUrl() {
    return new (sdk().Url)(this.toString()).getOAuth1BaseUrl();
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
    return { protocol, auth, port, path, hash, host, query: this.#query.toJSON(), variable: this.variables.toJSON() };
  }

  /** As the server keeps it: what was in the text stays there, and the rest are rows. */
  toFields() {
    const inline = new ParameterList(this.#query.filter((/** @type {Item} */ item) => this.#inline.includes(item)));
    const query = this.#query.members.filter((item) => !this.#inline.includes(item)).map(toQueryRow);
    return { url: this.#format(inline.toString(), true), query, path: this.variables.toRows() };
  }
}

/**
 * A row that goes as typed and has no value is sent without `=`, unless its name ends with one.
 * @param {Row} row
 */
export function fromQueryRow(row) {
  const item = Item.fromRow(row);
  if (row.encode !== false || row.value !== "") return item;

  if (row.name.endsWith("=")) item.key = row.name.slice(0, -1);
  else item.value = null;
  return item;
}

/**
 * Postman sends a script's parameter as typed, so scripts encode values themselves, and sign the query as they see it.
 * @param {Item} given
 */
function toQueryRow(given) {
  const item = Item.from(given);
  const row = item.toRow();
  if (item.isData() && item.value !== null) return row;

  if (item.value != null && typeof item.value !== "string") {
    note("A query parameter whose value is not a string is sent with that value. Postman sends only its name.");
  }
  const name = item.value === "" ? `${row.name}=` : row.name;
  if (!item.isEdited()) return { ...row, name, encode: false };

  const value = row.value.replace(/[&#]/g, encodeURIComponent);
  return { ...row, name: name.replace(/[&#]|=(?!$)/g, encodeURIComponent), value, encode: false };
}

// `pm.request`. Its parts are built when first read, and only those are compared for changes.

import { toAuth } from "./auth.js";
import { Body } from "./body.js";
import { Chain } from "./expect.js";
import { HeaderList, Item } from "./list.js";
import { noteDifferenceIfSpelled } from "./postman-notes.js";
import { fromSdk, sdk } from "./sdk.js";
import { sentBody } from "./sent-body.js";
import { current } from "./state.js";
import { closed, note } from "./unsupported.js";
import { fromQueryRow, Url } from "./url.js";

/** Where Postman's name for a kind of auth differs. @type {Record<string, string>} */
const AUTH_NAMES = { none: "noauth", apiKey: "apikey", awsSigV4: "awsv4" };
/** The kinds of auth that write the Authorization header. */
const AUTHORIZING = ["basic", "bearer", "digest", "oauth2", "awsSigV4"];
/** Postman sends no body with these, unless a setting of the request says so. */
const BODILESS_METHODS = ["GET", "HEAD", "COPY", "PURGE", "UNLOCK"];

export class Request {
  #fields;
  #sent;
  /** @type {Url | undefined} */ #url;
  /** @type {HeaderList | undefined} */ #headers;
  /** @type {Body | undefined} */ #body;
  /** What a script has set. @type {any} */ #auth;
  /** Each part as it would have been given back, had no script touched it. @type {Record<string, unknown>} */
  #before;

  /**
   * @param {JobRequest} fields
   * @param {boolean} sent
   */
  constructor(fields, sent) {
    this.#fields = fields;
    this.#sent = sent;
    this.#before = { method: fields.method };
    this.method = fields.method;
    this.id = current.job.info.requestId;
    this.name = current.job.info.requestName;
    this.description = fields.description || undefined;
  }

  /** @returns {Url} */
  get url() {
    if (!this.#url) {
      this.#url = new Url(this.#fields.url);
      this.#url.query.populate(this.#fields.query.map(fromQueryRow));
      this.#url.variables.populate(this.#fields.path?.map(Item.fromRow));
      Object.assign(this.#before, this.#url.toFields());
    }
    return this.#url;
  }

  /** @param {any} given */
  set url(given) {
    if (given !== this.url) this.url.update(given);
  }

  /** @returns {HeaderList} */
  get headers() {
    if (!this.#headers) {
      this.#headers = new HeaderList(this.#fields.headers.map(Item.fromRow));
      if (this.#sent) this.#addClientHeaders(this.#headers);
      this.#before.headers = this.#headers.toRows();
    }
    return this.#headers;
  }

  /**
   * Postman lists the headers that the HTTP client adds.
   * @param {HeaderList} headers
   */
  #addClientHeaders(headers) {
    const { body } = this.#fields;
    if (!headers.has("host")) headers.add({ key: "Host", value: this.url.getRemote() });
    // The text of a multipart body leaves its files out.
    if ("text" in body && !/^multipart/i.test(headers.get("content-type"))) {
      headers.add({ key: "Content-Length", value: String(byteLength(body.text)), system: true });
    }
  }

  /** @param {any} given */
  set headers(given) {
    this.headers.repopulate(given);
  }

  /** @returns {Body} */
  get body() {
    if (!this.#body) {
      this.#body = new Body(this.#sent ? sentBody(this.#fields, this.headers) : this.#fields.body);
      this.#before.body = this.#body.toFields();
      if (this.#fields.body.type === "none") {
        noteDifferenceIfSpelled("request.body", "pm.request.body is empty. Under newman it is undefined.");
      }
    }
    return this.#body;
  }

  /** @param {any} given */
  set body(given) {
    this.body.update(given);
  }

  get auth() {
    if (this.#auth) return this.#auth;
    const { type } = this.#fields.auth;
    if (type === "none") {
      noteDifferenceIfSpelled(
        "request.auth",
        "pm.request.auth has the type noauth. Under newman it is undefined unless the request sets it.",
      );
    }
    return closed("pm.request.auth", { type: AUTH_NAMES[type] ?? type });
  }

  set auth(given) {
    this.#auth = fromSdk(given) ?? { type: "noauth" };
  }

  /**
   * @param {any} type Its name, or the whole auth.
   * @param {unknown} [fields]
   */
  authorizeUsing(type, fields) {
    this.auth = typeof type === "string" ? { type, [type]: fields } : type;
  }

  get to() {
    return new Chain(this);
  }

  /** @param {any} header */
  addHeader(header) {
    this.headers.add(header);
  }

  /** @param {any} header */
  upsertHeader(header) {
    this.headers.upsert(header);
  }

  /**
   * @param {any} header
   * @param {{ignoreCase?: boolean}} [options]
   */
  removeHeader(header, { ignoreCase } = {}) {
    const key = header?.key ?? header;
    const isInOtherCase = (/** @type {Item} */ item) =>
      item.key !== key && item.key.toLowerCase() === key.toLowerCase();
    if (!ignoreCase && this.headers.find(isInOtherCase)) {
      note("removeHeader ignores the case of the name. Postman does so only with `ignoreCase`.");
    }
    this.headers.remove(key);
  }

  /** @param {{enabled?: boolean, ignoreCase?: boolean, multiValue?: boolean}} [options] */
  getHeaders({ enabled, ignoreCase, multiValue = false } = {}) {
    return this.headers.toObject(enabled, !ignoreCase, multiValue);
  }

  /** @param {(header: Item) => unknown} visit */
  forEachHeader(visit) {
    this.headers.forEach(visit);
  }

  /** @param {any} parameters */
  addQueryParams(parameters) {
    this.url.addQueryParams(parameters);
  }

  /** @param {any} parameters */
  removeQueryParams(parameters) {
    this.url.removeQueryParams(parameters);
  }

  /** @param {any} given */
  update(given) {
    const { method, url, header, body, auth } = fromSdk(given);
    if (auth) this.auth = auth;
    if (method) this.method = method;
    if (url) this.url = url;
    if (header) this.headers = header;
    if (body) this.body = body;
  }

  clone() {
    return new (sdk().Request)(this.toJSON());
  }

  size() {
    return this.clone().size();
  }

  /** @param {unknown[]} args */
  toObjectResolved(...args) {
    return this.clone().toObjectResolved(...args);
  }

  toJSON() {
    return { method: this.method, url: this.url.toJSON(), header: this.headers.toJSON(), body: this.body.toJSON() };
  }

  /** @returns {Partial<JobRequest> | null} */
  changes() {
    const now = {
      method: this.method === this.#fields.method ? this.method : String(this.method).toUpperCase(),
      ...this.#url?.toFields(),
      headers: this.#headers?.toRows(),
      body: this.#body?.toFields(),
      auth: this.#auth && toAuth(this.#auth),
    };
    const changed = Object.entries(now).filter(
      ([part, value]) => JSON.stringify(value) !== JSON.stringify(this.#before[part]),
    );
    if (changed.length === 0) return null;

    const changes = Object.fromEntries(changed);
    this.#noteDifferences(changes);
    return changes;
  }

  /**
   * What a script asks for is sent, also where Postman would overrule it.
   * @param {Partial<JobRequest>} changes
   */
  #noteDifferences(changes) {
    const saved = this.#fields;
    const { method, headers, body, auth } = { ...saved, ...changes };
    /** @type {(rows: Row[], name: string) => string | undefined} */
    const valueOf = (rows, name) => rows.findLast((row) => row.enabled && row.name.toLowerCase() === name)?.value;

    /** @type {(method: string, body: JobBody) => boolean} */
    const isPruned = (method, body) => BODILESS_METHODS.includes(method) && body.type !== "none";
    if (isPruned(method, body) && !isPruned(saved.method, saved.body)) {
      note(`The body is sent with ${method}. Postman leaves it out.`);
    }

    const authorization = valueOf(headers, "authorization");
    if (AUTHORIZING.includes(auth.type) && authorization && authorization !== valueOf(saved.headers, "authorization")) {
      note("A script's Authorization header is sent in place of the request's auth. In Postman the auth wins.");
    }

    if (changes.body?.type === "json" && !this.body.options && !valueOf(headers, "content-type")) {
      note("The new body is still sent as JSON. Postman sends it as text/plain.");
    }
  }
}

/** @param {string} text */
const byteLength = (text) => unescape(encodeURIComponent(text)).length;

// `pm.request`. Its parts are built when first read, and only those are compared for changes.

import { Body } from "./body.js";
import { Chain } from "./expect.js";
import { HeaderList, Item } from "./list.js";
import { current } from "./state.js";
import { closed, unsupported } from "./unsupported.js";
import { Url } from "./url.js";

/** Where Postman's name for a kind of auth differs. @type {Record<string, string>} */
const AUTH_NAMES = { none: "noauth", apiKey: "apikey", awsSigV4: "awsv4" };

export class Request {
  #fields;
  #sent;
  /** @type {Url | undefined} */ #url;
  /** @type {HeaderList | undefined} */ #headers;
  /** @type {Body | undefined} */ #body;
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
  }

  /** @returns {Url} */
  get url() {
    if (!this.#url) {
      this.#url = new Url(this.#fields.url);
      this.#url.query.populate(this.#fields.query.map(Item.fromRow));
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
      // Postman lists the header that the HTTP client adds.
      if (this.#sent && !this.#headers.has("host")) this.#headers.add({ key: "Host", value: this.url.getRemote() });
      this.#before.headers = this.#headers.toRows();
    }
    return this.#headers;
  }

  /** @param {any} given */
  set headers(given) {
    this.headers.repopulate(given);
  }

  /** @returns {Body} */
  get body() {
    if (!this.#body) {
      const sentAsForm = this.#sent && /x-www-form-urlencoded/i.test(this.headers.get("content-type"));
      this.#body = new Body(this.#fields.body, sentAsForm);
      this.#before.body = this.#body.toFields();
    }
    return this.#body;
  }

  /** @param {any} given */
  set body(given) {
    this.body.update(given);
  }

  get auth() {
    const { type } = this.#fields.auth;
    return closed("pm.request.auth", { type: AUTH_NAMES[type] ?? type });
  }

  set auth(_given) {
    throw unsupported("Setting pm.request.auth");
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

  /** @param {any} header */
  removeHeader(header) {
    this.headers.remove(header);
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
  update({ method, url, header, body }) {
    if (method) this.method = method;
    if (url) this.url = url;
    if (header) this.headers = header;
    if (body) this.body = body;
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
    };
    const changed = Object.entries(now).filter(
      ([part, value]) => JSON.stringify(value) !== JSON.stringify(this.#before[part]),
    );
    return changed.length > 0 ? Object.fromEntries(changed) : null;
  }
}

// `pm.response`, and what `pm.sendRequest` gives.

import { cookieList, parseCookie } from "./cookies.js";
import { Chain } from "./expect.js";
import { host } from "./host.js";
import { library } from "./libraries.js";
import { HeaderList, Item } from "./list.js";
import { noteDifference } from "./postman-notes.js";
import { sdk } from "./sdk.js";
import { current } from "./state.js";

export class Response {
  #fields;
  /** @type {HeaderList | undefined} */ #headers;
  /** @type {unknown} */ #stream;

  /** @param {JobResponse} fields */
  constructor(fields) {
    this.#fields = fields;
    this.code = fields.status;
    this.status = fields.reason;
    this.responseTime = Math.round(fields.durationMs);
    this.responseSize = fields.size;
  }

  get headers() {
    return (this.#headers ??= new HeaderList(this.#fields.headers.map(Item.fromRow)));
  }

  /** The cookies that this response sets. */
  get cookies() {
    const lines = this.headers.members.filter(({ key }) => key.toLowerCase() === "set-cookie");
    return cookieList(lines.map((line) => parseCookie(line.value)));
  }

  get stream() {
    return (this.#stream ??= this.#readBytes());
  }

  #readBytes() {
    const { Buffer } = library("buffer");
    // A script's own request has its bytes with it. Those of the execution's stay with the server.
    const base64 = this.#fields === current.job.response ? host("bytes", {}) : this.#fields.bytes;
    return base64 ? Buffer.from(base64, "base64") : Buffer.from(this.text());
  }

  get to() {
    if (this.#fields !== current.job.response) {
      noteDifference("A response of pm.sendRequest has `to`. Under newman only pm.response has.");
    }
    return new Chain(this);
  }

  /** @returns {string} */
  text() {
    return (this.#fields.body ??= host("body", {}));
  }

  /** @param {(key: string, value: unknown) => unknown} [reviver] */
  json(reviver) {
    const text = this.text();
    try {
      return JSON.parse(text, reviver);
    } catch (error) {
      if (!(error instanceof SyntaxError)) throw error;
    }
    const message = text.trim() ? "The response body is not valid JSON." : "The response body is empty, not JSON.";
    throw Object.assign(new SyntaxError(message), { name: "JSONError" });
  }

  reason() {
    return this.status;
  }

  details() {
    return { code: this.code, name: this.status, detail: this.status };
  }

  size() {
    if (this.headers.has("content-encoding")) {
      noteDifference("size() counts the body as it is unpacked. Postman counts the packed bytes.");
    }
    const head = `HTTP/1.1 ${this.code} ${this.status}\r\n\r\n`.length;
    const header = this.#fields.headers.reduce((sum, { name, value }) => sum + name.length + value.length + 4, head);
    return { body: this.responseSize, header, total: this.responseSize + header };
  }

  #inSdk() {
    const { code, status, stream } = this;
    return new (sdk().Response)({ code, status, stream, header: this.headers.toJSON() });
  }

  contentInfo() {
    return this.#inSdk().contentInfo();
  }

  dataURI() {
    return this.#inSdk().dataURI();
  }

  jsonp() {
    return this.#inSdk().jsonp();
  }

  /** The body is text, where Postman has its bytes: in a list of numbers, the redactor would not find a secret. */
  toJSON() {
    const { code, status, responseTime, responseSize } = this;
    return { code, status, header: this.headers.toJSON(), body: this.text(), responseTime, responseSize };
  }
}

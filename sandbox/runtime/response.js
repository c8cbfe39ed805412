// `pm.response`, and what `pm.sendRequest` gives.

import { cookieList } from "./cookies.js";
import { Chain } from "./expect.js";
import { host } from "./host.js";
import { library } from "./libraries.js";
import { HeaderList, Item } from "./list.js";

export class Response {
  #fields;
  /** @type {HeaderList | undefined} */ #headers;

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
    return cookieList(
      lines.map((line) => {
        const [name, ...value] = line.value.split(";")[0].split("=");
        return { name: name.trim(), value: value.join("=").trim() };
      }),
    );
  }

  get stream() {
    return library("buffer").Buffer.from(this.text());
  }

  get to() {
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
    const head = `HTTP/1.1 ${this.code} ${this.status}\r\n\r\n`.length;
    const header = this.#fields.headers.reduce((sum, { name, value }) => sum + name.length + value.length + 4, head);
    return { body: this.responseSize, header, total: this.responseSize + header };
  }

  contentInfo() {
    const type = String(this.headers.get("content-type") ?? "");
    const contentType = type.split(";")[0].trim();
    const [kind, subtype = ""] = contentType.split("/");
    const mimeFormat = /json|xml|html|script|plain/.exec(subtype)?.[0] ?? "raw";
    const charset = /charset="?([\w-]+)/i.exec(type)?.[1] ?? "utf8";
    return { contentType, mimeType: mimeFormat === "raw" ? kind : "text", mimeFormat, charset };
  }

  toJSON() {
    const { code, status, responseTime, responseSize } = this;
    return { code, status, header: this.headers.toJSON(), body: this.text(), responseTime, responseSize };
  }
}

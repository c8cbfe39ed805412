// Postman's `RequestBody`, to and from the server's bodies.

import { Item, List, ParameterList } from "./list.js";
import { toText } from "./text.js";
import { unsupported } from "./unsupported.js";

/** @type {Record<string, string>} */
const CONTENT_TYPES = { xml: "application/xml", html: "text/html", javascript: "application/javascript" };

/** @param {string} text */
function decode(text) {
  try {
    return decodeURIComponent(text.replaceAll("+", " "));
  } catch {
    return text;
  }
}

export class Body {
  /** @type {string | undefined} */ mode;
  /** @type {any} */ raw;
  /** @type {any} */ urlencoded;
  /** @type {any} */ formdata;
  /** @type {any} */ graphql;
  /** @type {any} */ options;
  /** @type {boolean | undefined} */ disabled;
  /** @type {JobBody} */
  #original;

  /**
   * @param {JobBody} body
   * @param {boolean} [sentAsForm] A body that was sent comes as text, whatever it was made from.
   */
  constructor(body, sentAsForm) {
    this.#original = body;
    if ("text" in body && sentAsForm) {
      this.update({ mode: "urlencoded", urlencoded: body.text });
    } else if ("text" in body) {
      this.update({
        mode: "raw",
        raw: body.text,
        options: body.type === "json" ? { raw: { language: "json" } } : undefined,
      });
    } else if ("fields" in body) {
      const mode = body.type === "form" ? "urlencoded" : "formdata";
      this.update({ mode, [mode]: body.fields.map(Item.fromRow) });
    } else if (body.type === "graphql") {
      this.update({ mode: "graphql", graphql: { query: body.query, variables: body.variables } });
    } else if (body.type === "file") {
      this.mode = "file";
    }
  }

  /** @param {any} given Raw text, or a body as a collection has it. */
  update(given) {
    const { mode, raw, urlencoded, formdata, graphql, options, disabled } =
      typeof given === "string" ? /** @type {any} */ ({ mode: "raw", raw: given }) : (given ?? {});
    Object.assign(this, { mode, raw, graphql, options, disabled });
    this.urlencoded = mode === "urlencoded" ? new ParameterList().populate(urlencoded) : undefined;
    this.formdata = mode === "formdata" ? new List().populate(formdata) : undefined;
    if (typeof urlencoded !== "string") return;
    for (const item of this.urlencoded ?? []) item.update({ key: decode(item.key), value: decode(item.value ?? "") });
  }

  isEmpty() {
    if (this.mode === "formdata") return this.#fields().count() === 0;
    return this.mode !== "file" && this.toString() === "";
  }

  #fields() {
    return new ParameterList().populate(this.mode === "formdata" ? this.formdata : this.urlencoded);
  }

  toString() {
    if (this.mode === "urlencoded") return this.#fields().toString();
    if (this.mode === "graphql") return toText(this.graphql);
    return this.mode === "formdata" || this.mode === "file" ? "" : toText(this.raw ?? "");
  }

  toJSON() {
    return { ...this };
  }

  /** @returns {JobBody} */
  toFields() {
    const original = this.#original;
    const mode = this.mode ?? (this.raw === undefined ? "none" : "raw");
    if (this.disabled || mode === "none") return { type: "none" };
    if (mode === "raw") {
      const language = this.options?.raw?.language;
      const text = this.toString();
      if ("text" in original && (!language || (language === "json") === (original.type === "json"))) {
        return { ...original, text };
      }
      return { type: language === "json" ? "json" : "text", text, contentType: CONTENT_TYPES[language] };
    }
    if (mode === "urlencoded" || mode === "formdata") {
      const fields = this.#fields();
      if (fields.find((/** @type {any} */ item) => item.src && !item.disabled)) {
        throw unsupported("A form field that names a file by `src`");
      }
      return { type: mode === "formdata" ? "multipart" : "form", fields: fields.toRows() };
    }
    if (mode === "graphql") {
      return { type: "graphql", query: toText(this.graphql?.query), variables: toText(this.graphql?.variables ?? "") };
    }
    if (mode === "file" && original.type === "file") return original;
    throw unsupported(`Setting a body of mode "${mode}"`);
  }
}

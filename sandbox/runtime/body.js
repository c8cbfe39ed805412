// Postman's `RequestBody`, to and from the server's bodies.

import { Item, List, ParameterList } from "./list.js";
import { fromSdk } from "./sdk.js";
import { toText } from "./text.js";
import { note, unsupported } from "./unsupported.js";

/** @type {Record<string, string>} */
const CONTENT_TYPES = {
  json: "application/json",
  xml: "application/xml",
  html: "text/html",
  javascript: "application/javascript",
};

/** @param {{type: string, contentType?: string}} body */
function languageOf({ type, contentType }) {
  if (type === "json") return "json";
  return Object.keys(CONTENT_TYPES).find((language) => CONTENT_TYPES[language] === contentType);
}

/** @param {Item & {contentType?: string}} item */
const toPart = (item) => ({ ...item.toRow(), ...(item.contentType && { contentType: item.contentType }) });

export class Body {
  /** @type {string | undefined} */ mode;
  /** Empty with no body, which Postman may have as empty text. @type {any} */ raw = "";
  /** @type {any} */ urlencoded;
  /** @type {any} */ formdata;
  /** @type {any} */ graphql;
  /** @type {any} */ options;
  /** @type {boolean | undefined} */ disabled;
  /** @type {JobBody} */
  #original;

  /** @param {JobBody} body */
  constructor(body) {
    this.#original = body;
    if ("text" in body) {
      const language = languageOf(body);
      this.update({ mode: "raw", raw: body.text, options: language && { raw: { language } } });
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
    const fields = typeof given === "string" ? { mode: "raw", raw: given } : (fromSdk(given) ?? {});
    const { mode, raw, urlencoded, formdata, graphql, options, disabled } = fields;
    if (!mode && !raw && !(given instanceof Body) && Object.keys(fields).length > 0) {
      return note("As in Postman, a body that has no `mode` is ignored. Give its text, or `{ mode: 'raw', raw }`.");
    }

    Object.assign(this, { mode, raw, graphql, options, disabled });
    this.urlencoded = mode === "urlencoded" ? new ParameterList().populate(urlencoded) : undefined;
    this.formdata = mode === "formdata" ? new List().populate(formdata) : undefined;
  }

  isEmpty() {
    if (this.mode === "formdata") return this.#fields().count() === 0;
    if (this.mode === "graphql") return !this.graphql;
    return this.mode !== "file" && this.toString() === "";
  }

  #fields() {
    return new ParameterList().populate(this.mode === "formdata" ? this.formdata : this.urlencoded);
  }

  toString() {
    if (this.mode === "urlencoded") return this.#fields().toString();
    return !this.mode || this.mode === "raw" ? toText(this.raw ?? "") : "";
  }

  toJSON() {
    return this.mode || this.raw ? { ...this } : {};
  }

  /** @returns {JobBody} */
  toFields() {
    const original = this.#original;
    const mode = this.mode ?? (this.raw ? "raw" : "none");
    if (this.disabled || mode === "none") return { type: "none" };
    if (mode === "raw") {
      const language = this.options?.raw?.language;
      const text = this.toString();
      if ("text" in original && (!language || language === languageOf(original))) {
        return { ...original, text };
      }
      if (language === "json") return { type: "json", text, paste: true };
      return { type: "text", text, contentType: CONTENT_TYPES[language] ?? "text/plain" };
    }
    if (mode === "urlencoded" || mode === "formdata") {
      const fields = this.#fields();
      if (fields.find((/** @type {any} */ item) => item.src && !item.disabled)) {
        throw unsupported("A form field that names a file by `src`");
      }
      if (mode === "urlencoded") return { type: "form", fields: fields.toRows() };
      return { type: "multipart", fields: fields.members.map(toPart) };
    }
    if (mode === "graphql") {
      return { type: "graphql", query: toText(this.graphql?.query), variables: toText(this.graphql?.variables ?? "") };
    }
    if (mode === "file" && original.type === "file") return original;
    throw unsupported(`Setting a body of mode "${mode}"`);
  }
}

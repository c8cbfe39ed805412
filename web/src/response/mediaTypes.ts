import type { Header } from "../api/types";
import type { Language } from "../editor/setups";

/** The Content-Type in lower case, without its parameters. */
export function mediaTypeOf(headers: Header[]) {
  const contentType = headers.find(({ name }) => name.toLowerCase() === "content-type")?.value ?? "";
  return contentType.replace(/;.*/s, "").trim().toLowerCase();
}

export function languageOf(type: string, body: string): Language {
  if (type.endsWith("json") || (type === "" && /^\s*[{[]/.test(body))) return "json";
  return /(xml|html)$/.test(type) ? "xml" : "text";
}

import type { Header } from "../api/types";

/** How a body is read. Only JSON and XML are formatted and filtered. */
export type Format = "json" | "jsonLines" | "xml" | "html" | "text";

/** The Content-Type in lower case, without its parameters. */
export function mediaTypeOf(headers: Header[]) {
  const contentType = headers.find(({ name }) => name.toLowerCase() === "content-type")?.value ?? "";
  return contentType.replace(/;.*/s, "").trim().toLowerCase();
}

export function formatOf(type: string, body: string): Format {
  if (/(ndjson|jsonl|jsonlines|stream\+json)$/.test(type)) return "jsonLines";
  if (type.endsWith("json")) return "json";
  if (type.endsWith("xml")) return "xml";
  if (type.endsWith("html")) return "html";
  if (type !== "") return "text";

  if (/^\s*[{[]/.test(body)) return "json";
  return body.startsWith("<?xml") ? "xml" : "text";
}

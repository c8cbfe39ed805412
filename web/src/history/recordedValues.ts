/** Finds what a recorded request holds in the place of a declared input. */

import type { RequestView, SavedRequest } from "../api/types";
import type { DeclaredInput } from "../inputs/declared";
import { fillsSegment } from "../request/pathSlots";
import { joinQuery, pathOf, splitUrl } from "../request/urlParts";

function decoded(segment: string) {
  try {
    return decodeURIComponent(segment);
  } catch {
    return segment;
  }
}

/** Those after the host, or after the `{{name}}` that stands for it. */
const segmentsOf = (url: string) => pathOf(url).split("/").slice(1);

/** The paths are laid side by side from their ends, since a base URL may hold any number of segments. */
function pathValues(name: string, request: Pick<SavedRequest, "url">, record: RequestView) {
  const typed = segmentsOf(request.url);
  const sent = segmentsOf(record.url).slice(-typed.length).map(decoded);

  const isFilledIn = (segment: string) => segment.startsWith(":") || segment.includes("{{");
  const isSamePath = typed.every((segment, index) => isFilledIn(segment) || decoded(segment) === sent[index]);
  if (sent.length !== typed.length || !isSamePath) return undefined;

  const slot = `:${name}`;
  const index = typed.includes(slot) ? typed.indexOf(slot) : typed.findIndex((each) => fillsSegment(name, each));
  const suffix = typed[index]?.slice(slot.length) ?? "";
  const segment = sent[index];
  return segment?.endsWith(suffix) ? [segment.slice(0, segment.length - suffix.length)] : undefined;
}

function headerValues(name: string, { headers }: RequestView) {
  const wanted = name.trim().toLowerCase();
  return headers.filter((header) => header.name.toLowerCase() === wanted).map(({ value }) => value);
}

const HEAD_END = "\r\n\r\n";

function partValues(name: string, body: string, boundary: string) {
  const escaped = name.replace(/["\r\n]/g, encodeURIComponent);
  const firstLine = `\r\nContent-Disposition: form-data; name="${escaped}"\r\n`;

  return `\r\n${body}`
    .split(`\r\n--${boundary}`)
    .filter((part) => part.startsWith(firstLine))
    .map((part) => part.slice(part.indexOf(HEAD_END) + HEAD_END.length));
}

function formValues(name: string, record: RequestView) {
  const body = record.body ?? "";
  const boundary = /^--(.+)\r\n/.exec(body)?.[1];
  return boundary ? partValues(name, body, boundary) : new URLSearchParams(body).getAll(name);
}

/** Nothing if the record's path is not the request's. */
export function recordedValues(
  { place, name }: DeclaredInput,
  request: Pick<SavedRequest, "url">,
  record: RequestView,
) {
  switch (place) {
    case "path":
      return pathValues(name, request, record);
    case "query":
      return new URLSearchParams(joinQuery(splitUrl(record.url).pairs)).getAll(name);
    case "headers":
      return headerValues(name, record);
    case "form":
      return formValues(name, record);
    case "body":
      return [record.body ?? ""];
  }
}

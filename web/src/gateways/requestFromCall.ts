/** Makes a request of a call that came through a gateway. All that the call holds is a stranger's text. */

import type { Body, Header, RequestFields, RequestView, Row } from "../api/types";
import { MASK } from "../ui/MaskedText";

export interface RequestFromCall {
  fields: RequestFields;
  /** In words, what history did not keep of the call. */
  leftOut: string[];
}

const LONGEST_NAME = 80;

/** The opening of a placeholder, or of one that is escaped already, as src/model/rules/template.rs reads them. */
const PLACEHOLDER_OPENING = /\{\{[ \t]*(?=\\*\$?[A-Za-z_][\w.-]{0,255}[ \t]*\}\})/g;

/** What history has in place of a body that is no text. */
const FILE_BODY = /^<file from the caller, \d+ bytes>$/;

/** Of the headers that hushpost adds to every request, these give way to a caller's. */
const REPLACEABLE_HEADERS = ["user-agent", "accept"];

/** The gateway passes on no caller's header of these names. */
const NEVER_A_CALLERS = ["host", "content-length", "accept-encoding"];

/** The masks go first, since what stood on both sides of one could otherwise join into a placeholder. */
function asLiteral(text: string) {
  return text.replaceAll(MASK, "").replace(PLACEHOLDER_OPENING, "$&\\");
}

function splitAt(text: string, separator: string) {
  const index = text.indexOf(separator);
  if (index < 0) return { before: text, after: undefined };
  return { before: text.slice(0, index), after: text.slice(index + separator.length) };
}

function splitUrl(url: string) {
  const { before, after } = splitAt(splitAt(url, "#").before, "?");
  return { address: before, pairs: after ? after.split("&") : [] };
}

const withoutLastSlash = (address: string) => address.replace(/\/+$/, "");

/** What the caller put after the base URL. */
function callersPath(callUrl: string, bareUrl: string) {
  const base = withoutLastSlash(splitUrl(bareUrl).address);
  const { address } = splitUrl(callUrl);
  if (address !== base && !address.startsWith(`${base}/`)) {
    throw new Error("This call did not go to where the gateway's URL leads now, so its path is not known.");
  }

  const path = address.slice(base.length);
  if (path.includes(MASK)) throw new Error("A part of this call's path is masked, so the path is not known.");
  return path;
}

/** In a saved request `:name` matches any segment, so a caller could otherwise widen what the gateway lets through. */
const withoutWildcards = (path: string) => path.replaceAll("/:", "/%3A");

function urlOf(gatewayUrl: string, path: string) {
  if (path === "") return gatewayUrl;
  const { address, pairs } = splitUrl(gatewayUrl);
  const ownQuery = pairs.length > 0 ? `?${pairs.join("&")}` : "";
  return withoutLastSlash(address) + asLiteral(withoutWildcards(path)) + ownQuery;
}

function rowOf(name: string, value: string): Row {
  return { name: asLiteral(name), value: asLiteral(value), enabled: true, encode: true, description: "" };
}

/** The readable form of `text`, if encoding that again gives the same bytes. */
function decodeWithoutLoss(text: string) {
  try {
    const decoded = decodeURIComponent(text);
    return encodeURIComponent(decoded) === text ? decoded : undefined;
  } catch {
    return undefined;
  }
}

function queryRowOf(pair: string): Row {
  const { before, after } = splitAt(pair, "=");
  const name = decodeWithoutLoss(before);
  const value = after === undefined ? undefined : decodeWithoutLoss(after);
  if (name !== undefined && value !== undefined) return rowOf(name, value);
  return { ...rowOf(before, after ?? ""), encode: false };
}

function isAddedByHushpost({ name, value }: Header, bareCall: RequestView) {
  const lowerName = name.toLowerCase();
  if (NEVER_A_CALLERS.includes(lowerName)) return true;

  const added = bareCall.headers.find((header) => header.name.toLowerCase() === lowerName);
  if (!added) return false;
  return added.value === value || !REPLACEABLE_HEADERS.includes(lowerName);
}

function isJson(text: string) {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

function bodyOf({ body, headers }: RequestView): Body {
  if (!body || FILE_BODY.test(body)) return { type: "none" };

  const text = asLiteral(body);
  const contentType = headers.find(({ name }) => name.toLowerCase() === "content-type")?.value;
  if (contentType === undefined) return { type: "text", text, contentType: "" };
  return { type: contentType.includes("json") && isJson(body) ? "json" : "text", text };
}

function leftOutOfBody(body: string | null) {
  if (body && FILE_BODY.test(body)) return ["The body, which was no text"];
  return body?.includes(MASK) ? ["The masked parts of the body"] : [];
}

/** `bareCall` shows what the gateway's URL and the inherited auth add, which the request gets again by itself. */
export function requestFromCall(gatewayUrl: string, call: RequestView, bareCall: RequestView): RequestFromCall {
  const path = callersPath(call.url, bareCall.url);
  const addedPairs = splitUrl(bareCall.url).pairs;
  const pairs = splitUrl(call.url).pairs.filter((pair) => pair !== "" && !addedPairs.includes(pair));
  const headers = call.headers.filter((header) => !isAddedByHushpost(header, bareCall));

  const isPairMasked = (pair: string) => pair.includes(MASK);
  const isHeaderMasked = ({ name, value }: Header) => name.includes(MASK) || value.includes(MASK);

  return {
    fields: {
      name: `${call.method} ${path || "/"}`.slice(0, LONGEST_NAME),
      method: call.method,
      url: urlOf(gatewayUrl, path),
      query: pairs.filter((pair) => !isPairMasked(pair)).map(queryRowOf),
      headers: headers.filter((header) => !isHeaderMasked(header)).map(({ name, value }) => rowOf(name, value)),
      body: bodyOf(call),
      auth: { type: "inherit" },
    },
    leftOut: [
      ...pairs.filter(isPairMasked).map((pair) => `The query parameter ${splitAt(pair, "=").before}`),
      ...headers.filter(isHeaderMasked).map(({ name }) => `The header ${name}`),
      ...leftOutOfBody(call.body),
    ],
  };
}

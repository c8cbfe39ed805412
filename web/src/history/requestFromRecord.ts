/** Makes a request of an execution. What it recorded may be a stranger's text, and stays text. */

import type { BareCall } from "../api/bareCall";
import type { Body, Execution, Header, RequestView, Row, SavedRequest } from "../api/types";
import { TYPE_AGAIN } from "../drafts/credentials";
import { isJson } from "../editor/indentJson";
import { escapePlaceholders } from "../names/placeholders";
import { joinQuery, originOf, pathBelow, pathOf, splitPair, splitUrl, withoutLastSlashes } from "../request/urlParts";
import { MASK } from "../ui/MaskedText";

type RecordedFields = Pick<SavedRequest, "method" | "url" | "query" | "headers" | "body" | "messages" | "auth">;

export interface RequestFromRecord {
  fields: RecordedFields;
  /** In words, what history did not keep. */
  leftOut: string[];
}

/** What history has in place of a file, which is the whole body or a line of a multipart one. */
const FILE = /^<file .*, \d+ bytes>$/m;

/** Of the headers that hushpost adds to every request, these give way to the request's own. */
const REPLACEABLE_HEADERS = ["user-agent", "accept", "accept-encoding", "host"];

/** The masks go first, since what stood on both sides of one could otherwise join into a placeholder. */
function asLiteral(text: string) {
  return escapePlaceholders(text.replaceAll(MASK, ""));
}

/** Without its masked part an address is another one, so a mark stands there, which blocks the send. */
const literalAddress = (address: string) => address.split(MASK).map(asLiteral).join(TYPE_AGAIN);

export const literalOriginOf = ({ url }: RequestView) => literalAddress(originOf(url));

/** In a saved request `:name` matches any segment, so a caller could otherwise widen what a gateway lets through. */
const literalPath = (path: string) => literalAddress(path.replaceAll("/:", "/%3A"));

function urlOf(record: RequestView, bare: BareCall) {
  const path = pathBelow(bare.request.url, record.url);
  if (path === undefined) return literalOriginOf(record) + literalPath(pathOf(record.url));
  if (path === "") return bare.url;

  const { address, pairs } = splitUrl(bare.url);
  return withoutLastSlashes(address) + literalPath(path) + joinQuery(pairs);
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
  const spelled = splitPair(pair);
  const name = decodeWithoutLoss(spelled.name);
  const value = spelled.value === undefined ? undefined : decodeWithoutLoss(spelled.value);
  if (name !== undefined && value !== undefined) return rowOf(name, value);
  return { ...rowOf(spelled.name, spelled.value ?? ""), encode: false };
}

function isAddedByHushpost({ name, value }: Header, bare: BareCall) {
  const hasName = (other: string) => other.toLowerCase() === name.toLowerCase();
  if (hasName("content-length")) return true;

  const added = bare.request.headers.filter((header) => hasName(header.name));
  if (added.length === 0) return false;

  const isReplaceable = [...REPLACEABLE_HEADERS, ...bare.sharedHeaders].some(hasName);
  return !isReplaceable || added.some((header) => header.value === value);
}

/** How a GraphQL document starts, unlike the `query` of a search. */
const GRAPHQL_START = /^(?:#|\{\s*[A-Za-z_.#]|(?:query|mutation|subscription|fragment)\b[^{]*\{)/;

/** Only for JSON that a GraphQL body sends again byte for byte. */
function graphqlBodyOf(json: string): Body | undefined {
  const query: unknown = JSON.parse(json)?.query;
  if (typeof query !== "string" || !GRAPHQL_START.test(query.trimStart())) return undefined;

  const start = `{"query":${JSON.stringify(query)}`;
  const body = { type: "graphql", query: asLiteral(query), variables: "" } as const;
  if (json === `${start}}`) return body;

  const beforeVariables = `${start},"variables":`;
  const variables = json.slice(beforeVariables.length, -1);
  return json.startsWith(beforeVariables) && isJson(variables)
    ? { ...body, variables: asLiteral(variables) }
    : undefined;
}

function bodyOf({ body, headers }: RequestView): Body {
  if (!body || FILE.test(body)) return { type: "none" };

  const text = asLiteral(body);
  const contentType = headers.find(({ name }) => name.toLowerCase() === "content-type")?.value;
  if (contentType === undefined) return { type: "text", text, contentType: "" };
  if (!contentType.includes("json") || !isJson(body)) return { type: "text", text };
  return graphqlBodyOf(body) ?? { type: "json", text };
}

function leftOutOfBody({ body, messages = [] }: RequestView) {
  if (body && FILE.test(body)) return ["The body, which held a file"];
  if (body?.includes(MASK)) return ["The masked parts of the body"];
  return messages.some((message) => message.includes(MASK)) ? ["The masked parts of the messages"] : [];
}

/** History has `{{name}}` where an override stood. */
function leftOutOverrides({ url, headers, body, messages = [] }: RequestView, overrides: string[]) {
  const texts = [url, ...headers.map(({ value }) => value), body ?? "", ...messages];
  const missed = overrides.filter((name) => texts.some((text) => text.includes(`{{${name}}}`)));
  return missed.map((name) => `The value of the override ${name}, for which {{${name}}} stands as text`);
}

/** `bare` shows what the base URL, the inherited auth and the shared headers add, which the request gets by itself. */
export function requestFromRecord(
  { request: record, overrides }: Pick<Execution, "request" | "overrides">,
  bare: BareCall,
): RequestFromRecord {
  const url = urlOf(record, bare);
  const addedPairs = splitUrl(bare.request.url).pairs;
  const pairs = splitUrl(record.url).pairs.filter((pair) => !addedPairs.includes(pair));
  const headers = record.headers.filter((header) => !isAddedByHushpost(header, bare));
  const messages = record.messages?.map((text) => ({ text: asLiteral(text), enabled: true }));

  const isPairMasked = (pair: string) => pair.includes(MASK);
  const isHeaderMasked = ({ name, value }: Header) => name.includes(MASK) || value.includes(MASK);

  return {
    fields: {
      method: record.method,
      url,
      query: pairs.filter((pair) => !isPairMasked(pair)).map(queryRowOf),
      headers: headers.filter((header) => !isHeaderMasked(header)).map(({ name, value }) => rowOf(name, value)),
      body: bodyOf(record),
      ...(messages?.length ? { messages } : {}),
      auth: { type: "inherit" },
    },
    leftOut: [
      ...(url.includes(TYPE_AGAIN) ? [`The masked part of the URL, for which ${TYPE_AGAIN} stands`] : []),
      ...pairs.filter(isPairMasked).map((pair) => `The query parameter ${splitPair(pair).name}`),
      ...headers.filter(isHeaderMasked).map(({ name }) => `The header ${name}`),
      ...leftOutOfBody(record),
      ...leftOutOverrides(record, overrides),
    ],
  };
}

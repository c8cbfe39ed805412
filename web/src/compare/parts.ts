/** The parts of an execution as texts, which two executions can be compared by line for line. */

import type { Execution, Header } from "../api/types";

/** Neither the case of a header's name nor its place among other names means anything, so they are no difference. */
export function comparableHeaders(headers: Header[]) {
  const inLowerCase = headers.map(({ name, value }) => ({ name: name.toLowerCase(), value }));
  return inLowerCase.toSorted((a, b) => a.name.localeCompare(b.name, "en"));
}

export function headersText(headers: Header[]) {
  const lines = comparableHeaders(headers).map(({ name, value }) => `${name}: ${value}`);
  return lines.join("\n");
}

/** Without an end, a last line is marked as changed when the other text merely goes on after it. */
export const withLineEnd = (text: string) => `${text}\n`;

/** Each query parameter has a line of its own. */
export function requestLineText({ request }: Pick<Execution, "request">) {
  const queryStart = request.url.indexOf("?");
  if (queryStart < 0) return `${request.method} ${request.url}`;

  const address = request.url.slice(0, queryStart);
  const query = request.url.slice(queryStart).replaceAll("&", "\n  &");
  return `${request.method} ${address}\n  ${query}`;
}

export function testsText({ assertions }: Pick<Execution, "assertions">) {
  const lines = assertions.map(({ name, passed, message }) => {
    const result = `${passed ? "Passed" : "Failed"}: ${name}`;
    return message ? `${result}\n  ${message}` : result;
  });
  return lines.join("\n");
}

export interface ComparedBody {
  text: string;
  /** They say which format the text is in. */
  headers: Header[];
}

export function requestBodyOf({ request }: Execution): ComparedBody {
  return { text: request.body ?? (request.messages ?? []).join("\n"), headers: request.headers };
}

export const isBinary = ({ response }: Execution) => response?.bodyEncoding === "base64";

export function responseBodyOf(execution: Execution): ComparedBody {
  const { response } = execution;
  if (isBinary(execution)) return { text: "(a binary body)", headers: [] };
  return { text: response?.body ?? "", headers: response?.headers ?? [] };
}

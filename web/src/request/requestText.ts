import type { RequestView } from "../api/types";

/** A masked request as one text, to compare with another. */
export function requestText({ method, url, headers, body, messages = [] }: RequestView) {
  const head = [`${method} ${url}`, ...headers.map(({ name, value }) => `${name}: ${value}`)];
  const contents = body === null ? messages : [body];
  return [head.join("\n"), ...contents].join("\n\n");
}

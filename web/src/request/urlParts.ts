/** Takes apart a URL as it is typed or recorded. It may hold `{{names}}` and masks, so it is not parsed as a `URL`. */

export interface UrlParts {
  /** All before the query. */
  address: string;
  /** The query's pairs as they are spelled, without the empty ones. */
  pairs: string[];
  /** The end that is never sent, with its `#`. */
  fragment: string;
}

export function splitUrl(url: string): UrlParts {
  const [, address = "", query = "", fragment = ""] = /^([^?#]*)(?:\?([^#]*))?(.*)$/s.exec(url) ?? [];
  return { address, pairs: query.split("&").filter((pair) => pair !== ""), fragment };
}

/** A name that stands without `=` has no value. */
export function splitPair(pair: string): { name: string; value?: string } {
  const equals = pair.indexOf("=");
  return equals < 0 ? { name: pair } : { name: pair.slice(0, equals), value: pair.slice(equals + 1) };
}

/** With its `?`, or empty if there are no pairs. */
export const joinQuery = (pairs: string[]) => (pairs.length > 0 ? `?${pairs.join("&")}` : "");

const ORIGIN = /^(?:[^/]*:\/\/)?[^/]*/;

/** The scheme and the host, or the `{{name}}` that stands for them. */
export const originOf = (url: string) => ORIGIN.exec(splitUrl(url).address)?.[0] ?? "";

export const pathOf = (url: string) => splitUrl(url).address.slice(originOf(url).length);

export const withoutLastSlashes = (address: string) => address.replace(/\/+$/, "");

/** What the address of `url` has after that of `baseUrl`. Nothing if it lies elsewhere. */
export function pathBelow(baseUrl: string, url: string) {
  const base = withoutLastSlashes(splitUrl(baseUrl).address);
  const { address } = splitUrl(url);
  return address === base || address.startsWith(`${base}/`) ? address.slice(base.length) : undefined;
}

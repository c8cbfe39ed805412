/** A page's own state in the query of its URL, where Back and a reload find it again. */

import { navigate, useSearch } from "wouter/use-browser-location";

/** The query as the browser has it. The hook of the same name in `wouter` itself decodes it once too often. */
export { useSearch };

const lastSearches = new Map<string, string>();

/** A link back to the page at `path`, with the query that the user last gave it. */
export const asLeft = (path: string) => path + (lastSearches.get(path) ?? "");

/** A parameter with no value is taken out. Back does not step through these changes. */
export function changeSearch(changes: Record<string, string | undefined>) {
  const url = new URL(location.href);
  for (const [name, value] of Object.entries(changes)) {
    if (value) url.searchParams.set(name, value);
    else url.searchParams.delete(name);
  }
  lastSearches.set(url.pathname, url.search);
  navigate(url.pathname + url.search, { replace: true });
}

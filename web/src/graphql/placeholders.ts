import { placeholders } from "../names/placeholders";

export interface Span {
  from: number;
  to: number;
}

/** Where a query has a `{{name}}`. */
export function placeholdersIn(query: string): Span[] {
  return [...query.matchAll(placeholders())].map((match) => ({ from: match.index, to: match.index + match[0].length }));
}

/** The query with a GraphQL name of the same length for each `{{name}}`, so that it parses and no position moves. */
export const withoutPlaceholders = (query: string) =>
  query.replace(placeholders(), (whole) => "_".repeat(whole.length));

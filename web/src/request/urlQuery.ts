/** Lets one table edit both the query that is typed in a URL and the rows that are sent after it. */

import type { Row } from "../api/types";
import { escapePlaceholders } from "../names/placeholders";
import { splitPair, splitUrl } from "./urlParts";

export interface QueryRow extends Row {
  /** The pair as it stands in the URL, if it does. */
  inUrl?: string;
}

interface WithQuery {
  url: string;
  query: Row[];
}

/** A placeholder is neither encoded nor decoded. As a group, it stays among the parts of a split. */
const BRACED = /(\{\{[^{}&=#]*\}\})/;

/** What a query may hold as it is, and reads better so. */
const NEEDLESS_ESCAPES = /%(?:24|2C|2F|3A|40)/g;

function aroundPlaceholders(text: string, convert: (part: string) => string) {
  return text
    .split(BRACED)
    .map((part, index) => (index % 2 === 0 ? convert(part) : part))
    .join("");
}

function decodePart(part: string) {
  try {
    // Braces that were encoded are text, and must not turn into a variable.
    return escapePlaceholders(decodeURIComponent(part.replaceAll("+", " ")));
  } catch {
    return part;
  }
}

const encodePart = (part: string) => encodeURIComponent(part).replace(NEEDLESS_ESCAPES, decodeURIComponent);
const decode = (text: string) => aroundPlaceholders(text, decodePart);
const encode = (text: string) => aroundPlaceholders(text, encodePart);

function rowOf(pair: string): QueryRow {
  const { name, value = "" } = splitPair(pair);
  return { name: decode(name), value: decode(value), enabled: true, encode: true, description: "", inUrl: pair };
}

/** A side that was not edited keeps its spelling. */
function pairOf({ name, value, inUrl = "" }: QueryRow) {
  const typed = splitPair(inUrl);
  const spell = (text: string, spelling = "") => (decode(spelling) === text ? spelling : encode(text));

  const isNameAlone = typed.value === undefined && value === "" && name !== "";
  return isNameAlone ? spell(name, typed.name) : `${spell(name, typed.name)}=${spell(value, typed.value)}`;
}

function fitsInUrl({ inUrl, enabled, encode, input, description }: QueryRow) {
  return inUrl !== undefined && enabled && encode && !input && !description;
}

function savedRowOf({ inUrl, ...row }: QueryRow): Row {
  // Only a row that goes as typed can be a name with no `=`.
  const isNameAlone = inUrl !== undefined && !inUrl.includes("=") && row.value === "";
  return isNameAlone ? { ...row, name: pairOf({ ...row, inUrl }), encode: false } : row;
}

/** In the order in which they are sent. */
export function queryRowsOf({ url, query }: WithQuery): QueryRow[] {
  return [...splitUrl(url).pairs.map(rowOf), ...query];
}

/** A pair leaves the URL once it needs more than a URL can say. Those after it follow, which keeps the order. */
export function withQueryRows(url: string, rows: QueryRow[]): WithQuery {
  const { address, pairs, fragment } = splitUrl(url);
  const firstOutside = rows.findIndex((row) => !fitsInUrl(row));
  const countInUrl = firstOutside < 0 ? rows.length : firstOutside;

  const query = rows.slice(countInUrl).map(savedRowOf);
  const typed = rows.slice(0, countInUrl).map(pairOf).join("&");
  if (typed === pairs.join("&")) return { url, query };

  return { url: `${address}${typed && `?${typed}`}${fragment}`, query };
}

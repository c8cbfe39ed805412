/** Rows have no ids. This tells which row of a later list is which row of an earlier one. */

import equal from "fast-deep-equal";

/** A header, parameter, part, capture, test or message. A list of tags or ids holds plain strings instead. */
interface Row {
  name?: string;
  value?: unknown;
  from?: string;
  expr?: string;
  fileId?: string | null;
  text?: string;
}

const isMessage = (row: unknown) => (row as Row).text !== undefined;

/** What a row goes by. A test has no name, and goes by what it looks at. A message goes by its text. */
export function nameOfRow(row: unknown) {
  if (typeof row === "string") return row;

  const { name, text, from, expr } = row as Row;
  return name ?? text ?? `${from} ${expr ?? ""}`.trim();
}

/** What a row holds apart from its name, by which it is known after a rename. */
function contentOf(row: unknown) {
  const { value, expr, fileId } = row as Row;
  return fileId || value || expr;
}

type Likeness = (earlier: unknown, later: unknown) => boolean;

const sameName: Likeness = (earlier, later) => nameOfRow(earlier) === nameOfRow(later);
const sameContent: Likeness = (earlier, later) => !!contentOf(earlier) && equal(contentOf(earlier), contentOf(later));
const sameNameAndContent: Likeness = (earlier, later) => sameName(earlier, later) && sameContent(earlier, later);
/** An edit changes all that a message is known by, so those that are left over are paired in their order. */
const bothMessages: Likeness = (earlier, later) => isMessage(earlier) && isMessage(later);

/** For two lists of which one was made from the other, the surest sign first. */
const AFTER_EDITING = [equal, sameNameAndContent, sameName, sameContent, bothMessages];

/** For rows that two people added, neither knowing of the other's. */
export const ADDED_TWICE = [equal, sameName];

/** For each row of `later`, its index in `earlier`, or undefined if it is new. */
export function matchRows(earlier: unknown[], later: unknown[], signs: Likeness[] = AFTER_EDITING) {
  const matches: (number | undefined)[] = later.map(() => undefined);
  const unmatched = new Set(earlier.keys());

  for (const isAlike of signs) {
    for (const [index, row] of later.entries()) {
      if (matches[index] !== undefined) continue;

      const match = [...unmatched].find((candidate) => isAlike(earlier[candidate], row));
      if (match === undefined) continue;
      matches[index] = match;
      unmatched.delete(match);
    }
  }
  return matches;
}

import equal from "fast-deep-equal";

/** One value three times: as both people found it, as I have it, and as the other person saved it. */
export interface Versions<Value = unknown> {
  base: Value;
  mine: Value;
  theirs: Value;
}

/**
 * My edits, moved on top of the other person's. `mine` holds the changes of both.
 *
 * `base` is their version, except where an overlap is still open. There it stays as both found it, so merging again
 * finds the same overlap, and no list of open ones has to be kept in step with later typing.
 */
export interface Rebased<Value = unknown> {
  base: Value;
  mine: Value;
}

export type Side = "mine" | "theirs";

/** A part that both people changed, each in another way. A side that removed the part is undefined. */
export interface Overlap {
  /** The way to it in words, such as "Header", "Accept", "Value". */
  place: string[];
  field: string;
  mine: unknown;
  theirs: unknown;
}

/** Says which side of an overlap stands, or nothing to leave it open. */
export type Settle = (overlap: Overlap) => Side | undefined;

/** Where in a thing the merge is, and whom it asks. */
export interface Position extends Pick<Overlap, "place" | "field"> {
  settle: Settle;
}

/** The result, if at most one side changed the value or both changed it alike. */
export function withoutOverlap<Value>({ base, mine, theirs }: Versions<Value>): Rebased<Value> | undefined {
  if (equal(mine, base) || equal(mine, theirs)) return { base: theirs, mine: theirs };
  if (equal(theirs, base)) return { base: theirs, mine };
  return undefined;
}

/** The result for an overlap, in which `side` was chosen or none. */
export function settled<Value>({ base, mine, theirs }: Versions<Value>, side: Side | undefined): Rebased<Value> {
  if (side === "theirs") return { base: theirs, mine: theirs };
  if (side === "mine") return { base: theirs, mine };
  return { base, mine };
}

/** The server leaves these lists out when they are empty. */
const OPTIONAL_LISTS = ["messages"];

/** A field's value in one version, in a form that can be compared with another's. */
export function fieldOf(version: object, field: string): unknown {
  const value: unknown = Reflect.get(version, field);
  return value === undefined && OPTIONAL_LISTS.includes(field) ? [] : value;
}

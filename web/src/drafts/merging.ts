import equal from "fast-deep-equal";
import { rebase } from "../merge/rebase";
import { fieldOf, type Overlap, type Side } from "../merge/versions";
import { restoreCredentials } from "./credentials";
import type { Entry, Revised } from "./store";

/** The server leaves some lists out while they are empty. */
const isSame = (value: unknown, stored: unknown) =>
  equal(value, stored === undefined && Array.isArray(value) ? [] : stored);

/** The fields of `changes` that are not as they are in `from`. */
export function differences<Fields extends object>(changes: Partial<Fields>, from: Partial<Fields>) {
  const changed = Object.entries(changes).filter(([field, value]) => !isSame(value, fieldOf(from, field)));
  return Object.fromEntries(changed) as Partial<Fields>;
}

/** The side that stands in one overlap. `index` counts the open ones. */
export interface Choice {
  index: number;
  side: Side;
}

export interface Merged<Saved, Edited> {
  entry: Entry<Saved, Edited>;
  /** Those that are still open. The edits hold my side of each. */
  overlaps: Overlap[];
}

/** The edits on top of `seen`, or of a later version if they have met one. */
export function mergeWith<Saved extends Edited, Edited extends Revised>(
  entry: Entry<Saved, Edited>,
  seen: Saved,
  choice?: Choice,
): Merged<Saved, Edited> {
  // The next version may be this very save, which would clash with what has been typed since.
  if (entry.saving) return { entry, overlaps: [] };

  const saved = seen.revision >= entry.saved.revision ? seen : entry.saved;
  const base = entry.isConcealed ? restoreCredentials(entry.base, saved) : entry.base;
  const changes = entry.isConcealed ? restoreCredentials(entry.changes, saved) : entry.changes;

  const overlaps: Overlap[] = [];
  let asked = 0;
  const rebased = rebase<Edited>({ base, mine: { ...base, ...changes }, theirs: saved }, (overlap) => {
    const side = choice?.index === asked ? choice.side : undefined;
    asked += 1;
    if (!side) overlaps.push(overlap);
    return side;
  });

  const merged = {
    ...entry,
    saved,
    base: rebased.base as Saved,
    changes: differences<Edited>(rebased.mine, saved),
    isConcealed: false,
  };
  return { entry: merged, overlaps };
}

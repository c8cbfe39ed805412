import { ADDED_TWICE, matchRows } from "./matchRows";
import type { Rebased, Side, Versions } from "./versions";

/** One row in each version. It is undefined in a version that lacks it. */
type RowVersions = Versions<unknown>;

const absentRow = (): RowVersions => ({ base: undefined, mine: undefined, theirs: undefined });

/** One side's rows in their order, each joined to the row of `known` that it was made from. */
function trace(side: Side, rows: unknown[], known: RowVersions[]) {
  const baseRows = known.map((row) => row.base);
  return matchRows(baseRows, rows).map((match, index) => {
    const traced = (match !== undefined && known[match]) || absentRow();
    traced[side] = rows[index];
    return traced;
  });
}

/** My rows, in which one that both of us added under one name has become one row with theirs. */
function joinAddedTwice(mine: RowVersions[], theirs: RowVersions[]) {
  const myNew = mine.filter((row) => row.base === undefined);
  const theirNew = theirs.filter((row) => row.base === undefined);
  const matches = matchRows(
    theirNew.map((row) => row.theirs),
    myNew.map((row) => row.mine),
    ADDED_TWICE,
  );

  return mine.map((row) => {
    const match = matches[myNew.indexOf(row)];
    const twin = match === undefined ? undefined : theirNew[match];
    if (!twin) return row;
    twin.mine = row.mine;
    return twin;
  });
}

/** The rows of both lists in the order of `leading`. Each of the others stands before the row that it stood before. */
function interleave(leading: RowVersions[], other: RowVersions[]) {
  const all = [...leading];
  let position = all.length;
  for (const row of other.toReversed()) {
    if (all.includes(row)) position = all.indexOf(row);
    else all.splice(position, 0, row);
  }
  return all;
}

function isInOrder(rows: RowVersions[], original: RowVersions[]) {
  const kept = rows.filter((row) => original.includes(row));
  const asBefore = original.filter((row) => rows.includes(row));
  return kept.every((row, index) => row === asBefore[index]);
}

/** Merges lists row by row. `rebaseRow` merges the versions of one row. */
export function rebaseRows(lists: Versions<unknown[]>, rebaseRow: (row: RowVersions) => Rebased): Rebased<unknown[]> {
  const known = lists.base.map((base) => ({ ...absentRow(), base }));
  const theirs = trace("theirs", lists.theirs, known);
  const mine = joinAddedTwice(trace("mine", lists.mine, known), theirs);

  const theirOrder = interleave(theirs, mine);
  const myOrder = isInOrder(mine, known) ? theirOrder : interleave(mine, theirs);
  const rebased = new Map(theirOrder.map((row) => [row, rebaseRow(row)]));

  return {
    base: theirOrder.map((row) => rebased.get(row)?.base).filter((row) => row !== undefined),
    mine: myOrder.map((row) => rebased.get(row)?.mine).filter((row) => row !== undefined),
  };
}

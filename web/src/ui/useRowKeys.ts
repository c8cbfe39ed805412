import { useState } from "react";
import { matchRows } from "../merge/matchRows";

interface Keyed {
  rows: unknown[];
  /** One for each row, and a last one for the blank row. */
  keys: number[];
}

/** The key of the row in which each edited row was typed. */
const editedIn = new WeakMap<object, number>();
let lastKey = 0;

function keysFor(rows: object[], earlier: Keyed) {
  const matches = matchRows(earlier.rows, rows);
  const blankKey = earlier.keys.at(-1);
  const unused = new Set(earlier.keys);
  const claim = (key: number | undefined) => (key !== undefined && unused.delete(key) ? key : undefined);

  const typed = rows.map((row) => claim(editedIn.get(row)));
  const matched = typed.map((key, index) => key ?? claim(earlier.keys[matches[index] ?? -1]));
  const blank = claim(blankKey) ?? ++lastKey;
  // A row that changed beyond recognition is taken for the one that stood in its place.
  return [...matched.map((key, index) => key ?? claim(earlier.keys[index]) ?? ++lastKey), blank];
}

/** React keys that follow the rows of a table, so that the caret stays in its row when someone else adds one above. */
export function useRowKeys<Row extends object>(rows: Row[]) {
  const [earlier, setEarlier] = useState<Keyed>(() => ({ rows, keys: keysFor(rows, { rows: [], keys: [] }) }));
  const keys = earlier.rows === rows ? earlier.keys : keysFor(rows, earlier);
  if (earlier.rows !== rows) setEarlier({ rows, keys });

  /** Notes that `row` is what the user made of the row at `index`. */
  function edited(index: number, row: Row) {
    const key = keys[index];
    if (key !== undefined) editedIn.set(row, key);
    return row;
  }

  return { keys, edited };
}

import { ChangeSet, type ChangeSpec } from "@codemirror/state";
import { diffChars } from "diff/lib/diff/character.js";

/** Past either of these, what differs is replaced as a whole, so that two huge texts do not stall the page. */
const LONGEST_COMPARISON_MS = 50;
const MOST_CHARACTERS_COMPARED = 200_000;

/** How many characters two texts share at their start, and then at their end. */
function sharedEnds(before: string, after: string) {
  const shorter = Math.min(before.length, after.length);

  let start = 0;
  while (start < shorter && before[start] === after[start]) start += 1;

  let end = 0;
  while (end < shorter - start && before.at(-1 - end) === after.at(-1 - end)) end += 1;

  return { start, end };
}

/** The changes from `removed` to `inserted`, where the text `removed` starts at `start`. */
function changesWithin(removed: string, inserted: string, start: number): ChangeSpec {
  const isWorthComparing = removed && inserted && removed.length + inserted.length <= MOST_CHARACTERS_COMPARED;
  const pieces = isWorthComparing && diffChars(removed, inserted, { timeout: LONGEST_COMPARISON_MS });
  if (!pieces) return { from: start, to: start + removed.length, insert: inserted };

  const changes: ChangeSpec[] = [];
  let from = start;
  for (const piece of pieces) {
    if (piece.added) {
      changes.push({ from, insert: piece.value });
      continue;
    }
    const to = from + piece.value.length;
    if (piece.removed) changes.push({ from, to });
    from = to;
  }
  return changes;
}

/** The small changes that turn one text into another. A caret keeps its place through them. */
export function changesBetween(before: string, after: string) {
  const { start, end } = sharedEnds(before, after);
  const removed = before.slice(start, before.length - end);
  const inserted = after.slice(start, after.length - end);
  return ChangeSet.of(changesWithin(removed, inserted, start), before.length);
}

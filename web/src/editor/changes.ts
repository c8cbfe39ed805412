import { diff } from "@codemirror/merge";
import { ChangeSet } from "@codemirror/state";

/** Past this, the rest is compared roughly, so that two huge texts do not stall the page. */
const LONGEST_COMPARISON_MS = 50;

/** The small changes that turn one text into another. A caret keeps its place through them. */
export function changesBetween(before: string, after: string) {
  const differences = diff(before, after, { timeout: LONGEST_COMPARISON_MS });
  const changes = differences.map(({ fromA, toA, fromB, toB }) => ({
    from: fromA,
    to: toA,
    insert: after.slice(fromB, toB),
  }));
  return ChangeSet.of(changes, before.length);
}

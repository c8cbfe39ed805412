/**
 * Merges texts line by line. The library finds what each side changed. Its own merge is not used, since it takes
 * changes to neighbouring lines for a conflict.
 */

import { diffIndices } from "node-diff3";
import { settled, withoutOverlap, type Position, type Rebased, type Side, type Versions } from "./versions";

/** The unchanged lines that are shown on each side of an overlap. */
const CONTEXT_LINES = 2;

/** A range of the base's lines. An empty one is the gap before `start`. */
interface Range {
  start: number;
  end: number;
}

/** One side put `lines` in place of a range. */
interface Edit extends Range {
  side: Side;
  lines: string[];
}

/** Edits that touch the same lines, and the range that they cover together. */
interface Cluster extends Range {
  edits: Edit[];
}

function editsOf(base: string[], changed: string[], side: Side): Edit[] {
  return diffIndices(base, changed).map((difference) => {
    const [start, length] = difference.buffer1;
    return { side, start, end: start + length, lines: difference.buffer2Content };
  });
}

/** `later` starts no earlier than `earlier`. Two insertions into one gap overlap, since their order is unknown. */
function overlaps(earlier: Range, later: Range) {
  return later.start < earlier.end || later.end === earlier.start;
}

function clustersOf(edits: Edit[]) {
  const clusters: Cluster[] = [];
  for (const edit of edits.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
    const last = clusters.at(-1);
    if (last && overlaps(last, edit)) {
      last.edits.push(edit);
      last.end = Math.max(last.end, edit.end);
    } else {
      clusters.push({ start: edit.start, end: edit.end, edits: [edit] });
    }
  }
  return clusters;
}

/** The lines that one side has where the cluster is. */
function linesOf(side: Side, cluster: Cluster, base: string[]) {
  const pieces: string[][] = [];
  let next = cluster.start;
  for (const edit of cluster.edits.filter((each) => each.side === side)) {
    pieces.push(base.slice(next, edit.start), edit.lines);
    next = edit.end;
  }
  pieces.push(base.slice(next, cluster.end));
  return pieces.flat();
}

/** A stretch of the text, in each version. */
type Stretch = Versions<string[]>;

const unchanged = (lines: string[]): Stretch => ({ base: lines, mine: lines, theirs: lines });

/** Where both sides rewrote a stretch line for line, each line stands alone. So a choice is about no more than it must. */
function lineByLine(stretch: Stretch): Stretch[] {
  const { base, mine, theirs } = stretch;
  if (base.length === 0 || mine.length !== base.length || theirs.length !== base.length) return [stretch];

  return base.map((line, index) => ({
    base: [line],
    mine: mine.slice(index, index + 1),
    theirs: theirs.slice(index, index + 1),
  }));
}

function stretchesOf(texts: Versions<string>) {
  const base = texts.base.split("\n");
  const myEdits = editsOf(base, texts.mine.split("\n"), "mine");
  const theirEdits = editsOf(base, texts.theirs.split("\n"), "theirs");

  const stretches: Stretch[][] = [];
  let next = 0;
  for (const cluster of clustersOf([...myEdits, ...theirEdits])) {
    const changed = {
      base: base.slice(cluster.start, cluster.end),
      mine: linesOf("mine", cluster, base),
      theirs: linesOf("theirs", cluster, base),
    };
    stretches.push([unchanged(base.slice(next, cluster.start))], lineByLine(changed));
    next = cluster.end;
  }
  stretches.push([unchanged(base.slice(next))]);
  return stretches.flat();
}

export function rebaseText(texts: Versions<string>, { place, field, settle }: Position): Rebased<string> {
  const stretches = stretchesOf(texts);
  const base: string[] = [];
  const mine: string[] = [];

  function ask(stretch: Stretch, following: Stretch | undefined) {
    const before = mine.slice(-CONTEXT_LINES);
    const after = following?.mine.slice(0, CONTEXT_LINES) ?? [];
    const inContext = (lines: string[]) => [...before, ...lines, ...after].join("\n");
    const side = settle({
      place: [...place, `line ${mine.length + 1}`],
      field,
      mine: inContext(stretch.mine),
      theirs: inContext(stretch.theirs),
    });
    return settled(stretch, side);
  }

  for (const [index, stretch] of stretches.entries()) {
    const rebased = withoutOverlap(stretch) ?? ask(stretch, stretches[index + 1]);
    for (const line of rebased.base) base.push(line);
    for (const line of rebased.mine) mine.push(line);
  }
  return { base: base.join("\n"), mine: mine.join("\n") };
}

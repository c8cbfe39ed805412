import { expect, test } from "vitest";
import { rebase } from "./rebase";
import type { Overlap, Side, Versions } from "./versions";

/** Merges, and answers the overlaps in turn with `sides`. */
function merge<Fields extends object>(versions: Versions<Fields>, ...sides: (Side | undefined)[]) {
  const overlaps: Overlap[] = [];
  const rebased = rebase(versions, (overlap) => sides[overlaps.push(overlap) - 1]);
  return { ...rebased, overlaps, places: overlaps.map(({ place }) => place.join(" › ")) };
}

function mapVersions<From, To>({ base, mine, theirs }: Versions<From>, convert: (value: From) => To): Versions<To> {
  return { base: convert(base), mine: convert(mine), theirs: convert(theirs) };
}

/** A body with a line for each word. */
const body = (words: string) => ({ body: { type: "text", text: words.replaceAll(" ", "\n") } });

/** Headers from words such as `a=1`. */
function headers(words: string) {
  const pairs = words.match(/\S+/g)?.map((word) => word.split("=")) ?? [];
  return { headers: pairs.map(([name, value]) => ({ name, value, enabled: true })) };
}

interface Case extends Versions<string> {
  merged: string;
}

const lineCases: Record<string, Case> = {
  "far apart": { base: "a b c d", mine: "A b c d", theirs: "a b c D", merged: "A b c D" },
  "side by side": { base: "a b c", mine: "A b c", theirs: "a B c", merged: "A B c" },
  "added above and removed below": { base: "a b c", mine: "x a b c", theirs: "a b", merged: "x a b" },
  "added just before a changed one": { base: "a b", mine: "a x b", theirs: "a B", merged: "a x B" },
  "added just after a changed one": { base: "a b", mine: "a x b", theirs: "A b", merged: "A x b" },
  "changed alike": { base: "a b c", mine: "A B c", theirs: "a B C", merged: "A B C" },
  "with carriage returns": { base: "a\r b\r c", mine: "A\r b\r c", theirs: "a\r b\r C", merged: "A\r b\r C" },
};

for (const [name, { merged, ...versions }] of Object.entries(lineCases)) {
  test(`lines merge: ${name}`, () => {
    expect(merge(mapVersions(versions, body))).toMatchObject({ mine: body(merged), overlaps: [] });
  });
}

const rowCases: Record<string, Case> = {
  "one added by each": { base: "a=1", mine: "a=1 m=2", theirs: "a=1 t=3", merged: "a=1 t=3 m=2" },
  "the first of each": { base: "", mine: "m=2", theirs: "t=3", merged: "t=3 m=2" },
  "the same one added by both": { base: "", mine: "x=1 m=2", theirs: "x=1", merged: "x=1 m=2" },
  "one changed by each": { base: "a=1 b=2", mine: "a=9 b=2", theirs: "a=1 b=8", merged: "a=9 b=8" },
  "one removed and the next changed": { base: "a=1 b=2", mine: "b=2", theirs: "a=1 b=8", merged: "b=8" },
  "one renamed, and given a value": { base: "a=1", mine: "z=1", theirs: "a=8", merged: "z=8" },
  "of one name": { base: "a=1 a=2", mine: "a=2", theirs: "a=1 a=8", merged: "a=8" },
  "reordered by me": { base: "a=1 b=2", mine: "b=2 a=1", theirs: "a=8 b=2", merged: "b=2 a=8" },
  "reordered by them": { base: "a=1 b=2", mine: "a=9 b=2", theirs: "b=2 a=1", merged: "b=2 a=9" },
};

for (const [name, { merged, ...versions }] of Object.entries(rowCases)) {
  test(`rows merge: ${name}`, () => {
    expect(merge(mapVersions(versions, headers))).toMatchObject({ mine: headers(merged), overlaps: [] });
  });
}

test("other fields merge one by one, at any depth", () => {
  const base = { method: "GET", url: "/a", settings: { timeoutMs: 1, verifyTls: true }, tags: ["a"] };
  const mine = { method: "GET", url: "/b", settings: { timeoutMs: 2, verifyTls: true }, tags: ["a", "m"] };
  const theirs = { method: "PUT", url: "/a", settings: { timeoutMs: 1, verifyTls: false }, tags: ["t"] };
  expect(merge({ base, mine, theirs })).toMatchObject({
    base: theirs,
    mine: { method: "PUT", url: "/b", settings: { timeoutMs: 2, verifyTls: false }, tags: ["t", "m"] },
    overlaps: [],
  });
});

const overlapCases: Record<string, { versions: Versions<object>; place: string }> = {
  "one line": {
    versions: mapVersions({ base: "a b", mine: "a m", theirs: "a t" }, body),
    place: "Body › Text › line 2",
  },
  "lines added at one place": {
    versions: mapVersions({ base: "a b", mine: "a m b", theirs: "a t b" }, body),
    place: "Body › Text › line 2",
  },
  "a line that was removed": {
    versions: mapVersions({ base: "a b c", mine: "a m c", theirs: "a c" }, body),
    place: "Body › Text › line 2",
  },
  "one row's value": {
    versions: mapVersions({ base: "a=1", mine: "a=2", theirs: "a=3" }, headers),
    place: "Header › a › Value",
  },
  "a row that was removed": {
    versions: mapVersions({ base: "a=1 b=2", mine: "a=9 b=2", theirs: "b=2" }, headers),
    place: "Header › a",
  },
  "rows added under one name": {
    versions: mapVersions({ base: "", mine: "a=2", theirs: "a=3" }, headers),
    place: "Header › a › Value",
  },
  "a URL": { versions: { base: { url: "/a" }, mine: { url: "/m" }, theirs: { url: "/t" } }, place: "URL" },
  "a body whose type changed": {
    versions: { base: body("a"), mine: body("m"), theirs: { body: { type: "form", fields: [] } } },
    place: "Body",
  },
};

for (const [name, { versions, place }] of Object.entries(overlapCases)) {
  test(`an overlap stays open until a side is chosen: ${name}`, () => {
    const open = merge(versions);
    expect(open).toMatchObject({ mine: versions.mine, places: [place] });

    const again = { base: open.base, mine: open.mine, theirs: versions.theirs };
    expect(merge(again).places).toEqual([place]);
    expect(merge(again, "mine")).toMatchObject({ base: versions.theirs, mine: versions.mine });
    expect(merge(again, "theirs")).toMatchObject({ base: versions.theirs, mine: versions.theirs });
  });
}

test("each overlap has its own choice, and none loses the rest of either side", () => {
  const versions = mapVersions({ base: "a b c d e", mine: "A m c n e", theirs: "a t c u E" }, body);
  const first = merge(versions, "theirs");
  expect(first.mine).toEqual(body("A t c n E"));

  const second = merge({ base: first.base, mine: first.mine, theirs: versions.theirs }, "mine");
  expect(second).toMatchObject({ base: versions.theirs, mine: body("A t c n E"), places: ["Body › Text › line 4"] });
});

test("an overlap of lines comes with the lines around it", () => {
  const { overlaps } = merge(
    mapVersions({ base: "1 2 3 x 4 5 6", mine: "1 2 3 m 4 5 6", theirs: "1 2 3 t 4 5 6" }, body),
  );
  expect(overlaps).toMatchObject([{ mine: "2\n3\nm\n4\n5", theirs: "2\n3\nt\n4\n5" }]);
});

/** Messages from words. The server leaves an empty list out. */
function messages(words: string): { messages?: object[] } {
  return words === "" ? {} : { messages: words.split(" ").map((text) => ({ text, enabled: true })) };
}

const messageCases: Record<string, Case> = {
  "both add a first one": { base: "", mine: "a", theirs: "b", merged: "b a" },
  "each edits another": { base: "a b", mine: "A b", theirs: "a B", merged: "A B" },
  "I add one, and they remove the last": { base: "a", mine: "a b", theirs: "", merged: "b" },
};

for (const [name, { merged, ...versions }] of Object.entries(messageCases)) {
  test(`messages merge when ${name}`, () => {
    expect(merge(mapVersions(versions, messages))).toMatchObject({ mine: messages(merged), overlaps: [] });
  });
}

const LONGEST_WHOLE = 18;
const LAST_WORD = /[\s/_.-][^\s/_.-]{0,12}.{2}$/su;
const LAST_LETTERS = /\P{M}.{9}$/su;

/** Names that begin alike differ at their ends, so `end` is the part to keep when there is no room for all. */
export function splitForShortening(name: string) {
  if (name.length <= LONGEST_WHOLE) return { start: name, end: "" };

  const index = (LAST_WORD.exec(name) ?? LAST_LETTERS.exec(name))?.index ?? name.length;
  return { start: name.slice(0, index), end: name.slice(index) };
}

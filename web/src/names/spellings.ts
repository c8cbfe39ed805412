import type { Names } from "./names";
import { placeholders } from "./placeholders";

const NAME = String.raw`[A-Za-z_][\w.-]*`;
const ACTIONS_STYLE = String.raw`\$\{\{[ \t]*(?:vars\.(${NAME})|(release\.[\w.-]+))[ \t]*\}\}`;
const ANY_CASE = String.raw`@\[(${NAME})\]`;

/** Finds the placeholders of a page's fields. A library's values have two more spellings. */
export const spellings = (names: Names | undefined) =>
  names?.library ? new RegExp(`${placeholders().source}|${ACTIONS_STYLE}|${ANY_CASE}`, "g") : placeholders();

/** The name under which the preview lists a match of `spellings`. An `@[name]` that it lacks keeps its brackets. */
export function nameIn([whole, plain, variable, release, anyCase]: RegExpMatchArray, names: Names | undefined) {
  if (!anyCase) return plain ?? variable ?? `$${release}`;
  if (names?.variables.has(anyCase)) return anyCase;
  return [...(names?.variables.keys() ?? [])].find((name) => name.toLowerCase() === anyCase.toLowerCase()) ?? whole;
}

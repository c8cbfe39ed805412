import type { ResolvedVariable, Variable } from "../api/types";

export const sameTag = (a: string, b: string) => a.toLowerCase() === b.toLowerCase();

/** The tags that any of `holders` carries, each once. */
export function tagsOf(holders: { tags: string[] }[]) {
  const byLowercase = new Map(holders.flatMap(({ tags }) => tags).map((tag) => [tag.toLowerCase(), tag]));
  return [...byLowercase.values()].sort((a, b) => a.localeCompare(b));
}

export const tagsInReach = (variables: ResolvedVariable[]) => tagsOf(variables.flatMap((each) => each.definitions));

/** Tells apart the values that one name has in a library. */
export const labelOf = ({ name, tags }: Variable) => (tags.length > 0 ? `${name} (${tags.join(", ")})` : name);

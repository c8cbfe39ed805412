import type { Execution } from "../api/types";

/** The earlier execution comes first. */
export function linkToComparison(one: Execution, other: Execution) {
  const isInOrder = Date.parse(one.startedAt) <= Date.parse(other.startedAt);
  return isInOrder ? `/compare/${one.id}/${other.id}` : `/compare/${other.id}/${one.id}`;
}

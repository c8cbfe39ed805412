import type { UseQueryResult } from "@tanstack/react-query";

/** For `combine` in `useQueries`: several lists as one. */
export function mergeLists<Item>(results: UseQueryResult<Item[]>[]) {
  return {
    items: results.flatMap((result) => result.data ?? []),
    pending: results.some((result) => result.isPending),
    error: results.find((result) => result.error)?.error,
  };
}

/** Reads again what events have made stale, once for a whole burst of them. */

import type { Query, QueryFilters } from "@tanstack/react-query";
import { queryClient } from "../api/cache";

/** Long enough for the events of one write to arrive together. */
const FIRST_DELAY_MS = 10;
/** The shortest time between two reads of the same thing. */
const PAUSE_MS = 150;

const stale = new Set<Query>();
let timer: ReturnType<typeof setTimeout> | undefined;

function readAgain() {
  const cached = new Set(queryClient.getQueryCache().getAll());
  for (const query of stale) {
    if (!cached.has(query)) stale.delete(query);
  }
  timer = stale.size > 0 ? setTimeout(readAgain, PAUSE_MS) : undefined;

  // A read that is under way may have begun before the change. Cancelling it would show nothing for as long as
  // changes keep coming, so it ends first.
  const due = new Set([...stale].filter((query) => query.state.fetchStatus === "idle"));
  for (const query of due) stale.delete(query);
  void queryClient.invalidateQueries({ predicate: (query) => due.has(query) });
}

/** What is on screen is read again soon, and the rest when it is next shown. */
export function markStale(filters: QueryFilters) {
  for (const query of queryClient.getQueryCache().findAll(filters)) stale.add(query);
  timer ??= setTimeout(readAgain, FIRST_DELAY_MS);
}

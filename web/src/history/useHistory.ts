import { useInfiniteQuery } from "@tanstack/react-query";
import { useEffect } from "react";
import { historyQuery, type HistoryOwner } from "../api/executions";
import { changeSearch, useSearch } from "../ui/search";
import { conditionsOf, FILTER_FIELDS, filterIn } from "./filter";

/** A search reads this many pages by itself. Each new execution has them all read again. */
const MOST_PAGES_SEARCHED = 10;

export function clearFilter() {
  changeSearch(Object.fromEntries(FILTER_FIELDS.map((field) => [field, undefined])));
}

/** The executions of `owner` that pass the filter in the page's URL. */
export function useHistory(owner: HistoryOwner) {
  const filter = filterIn(useSearch());
  const query = useInfiniteQuery(historyQuery(owner, filter, () => conditionsOf(filter)));
  const { data, hasNextPage, isFetching, isError, fetchNextPage } = query;
  const pages = data?.pages ?? [];

  // A page may be empty and still have a next one.
  const isSearching = hasNextPage && pages.at(-1)?.items.length === 0 && pages.length < MOST_PAGES_SEARCHED && !isError;
  useEffect(() => {
    if (isSearching && !isFetching) void fetchNextPage();
  }, [isSearching, isFetching, pages.length, fetchNextPage]);

  const executions = pages.flatMap((page) => page.items);
  const isAwaited = !data || (executions.length === 0 && (isSearching || query.isPlaceholderData));
  return { filter, query, executions: isAwaited ? undefined : executions };
}

export type HistoryState = ReturnType<typeof useHistory>;

import type { UseInfiniteQueryResult } from "@tanstack/react-query";
import { Button } from "./Button";
import { ErrorNotice } from "./feedback";

/** The foot of a list that is read a page at a time. */
export function MorePages({ query, label = "Show older" }: { query: UseInfiniteQueryResult; label?: string }) {
  return (
    <>
      {query.data !== undefined && <ErrorNotice error={query.error} />}
      {query.hasNextPage && (
        <Button busy={query.isFetchingNextPage} onClick={() => void query.fetchNextPage()}>
          {label}
        </Button>
      )}
    </>
  );
}

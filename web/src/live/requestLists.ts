/** Keeps a project's list of requests current without reading it whole after each save. It may hold thousands. */

import type { Change } from "../api/activity";
import { queryClient } from "../api/cache";
import { foldersQuery, requestsQuery, thingQuery } from "../api/things";
import { markStale } from "./stale";

/** With more changes at once than this, one read of the list costs less. */
const MOST_SINGLE_READS = 2;
let singleReads = 0;

/** It goes through the cache, so that a page that has the request open gets it with the same read. */
async function readOne(id: string) {
  singleReads += 1;
  try {
    return await queryClient.fetchQuery({ ...thingQuery(id), staleTime: 0 });
  } catch {
    return undefined;
  } finally {
    singleReads -= 1;
  }
}

export async function refreshListedRequest(projectId: string, { targetId, revision }: Change) {
  const { queryKey } = requestsQuery(projectId);
  const findListed = () => queryClient.getQueryData(queryKey)?.find(({ id }) => id === targetId);
  const isAtRest = () => {
    const state = queryClient.getQueryState(queryKey);
    return state?.fetchStatus === "idle" && !state.isInvalidated;
  };

  // A move changes the positions of other requests and of folders too.
  function readLists() {
    markStale({ queryKey });
    markStale({ queryKey: foldersQuery(projectId).queryKey });
  }

  const known = findListed();
  if (!known || !isAtRest() || singleReads >= MOST_SINGLE_READS) return readLists();
  if (revision !== null && known.revision >= revision) return;

  const fresh = await readOne(known.id);
  const listed = findListed();
  // The read may have been under way since before the change.
  if (fresh && fresh.revision < (revision ?? 0)) return readLists();
  if (fresh?.kind !== "request" || !listed || !isAtRest()) return readLists();

  const hasMoved = fresh.folderId !== listed.folderId || fresh.position !== listed.position;
  if (hasMoved) return readLists();

  if (fresh.revision > listed.revision) {
    queryClient.setQueryData(queryKey, (list) => list?.map((each) => (each === listed ? fresh : each)));
  }
}

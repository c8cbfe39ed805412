import { queryOptions } from "@tanstack/react-query";
import { api, hasStatus, unwrap } from "./client";

/** How long the server holds a read of a pending approval, unless someone decides. */
const WAIT_MS = 25_000;
const PAUSE_MS = 1_000;
/** One that is approved can still expire. */
const APPROVED_PAUSE_MS = 30_000;

/** Follows an approval that the user has asked for. */
export const ownApprovalQuery = (id: string) =>
  queryOptions({
    // No write refreshes this topic. One that did would wait for the held read.
    queryKey: ["execution", "approval", id],
    queryFn({ client, queryKey, signal }) {
      const waitMs = client.getQueryData(queryKey) ? WAIT_MS : 0;
      return unwrap(api.GET("/api/v1/approvals/{id}", { params: { path: { id }, query: { waitMs } }, signal }));
    },
    refetchInterval({ state: { data, error } }) {
      if (hasStatus(error, 404)) return false;
      if (!data || data.status === "pending") return PAUSE_MS;
      return data.status === "approved" && APPROVED_PAUSE_MS;
    },
    staleTime: 0,
  });

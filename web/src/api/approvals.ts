import { queryOptions } from "@tanstack/react-query";
import { refresh, write } from "./cache";
import { api, at, unwrap } from "./client";
import { readAllPages } from "./pages";
import type { Approval } from "./types";

export type Decision = "approve" | "deny";

/** The event stream tells only of pending approvals, so it is silent when an approved one is used or expires. */
const APPROVED_POLL_MS = 5_000;

function readPending(workspaceId: string) {
  return readAllPages<Approval>((page) => {
    const params = { path: { id: workspaceId }, query: { ...page, status: "pending" as const } };
    return unwrap(api.GET("/api/v1/workspaces/{id}/approvals", { params }));
  });
}

export const pendingApprovalsQuery = (workspaceId: string) =>
  queryOptions({
    queryKey: ["approvals", "pending", workspaceId],
    queryFn: () => readPending(workspaceId),
  });

export const approvalQuery = (id: string) =>
  queryOptions({
    queryKey: ["approvals", "one", id],
    queryFn: (): Promise<Approval> => unwrap(api.GET("/api/v1/approvals/{id}", at(id))),
    refetchInterval: ({ state }) => (state.data?.status === "approved" ? APPROVED_POLL_MS : false),
    gcTime: 0,
  });

/** The approval is read again after a refusal too, since someone else may have been first. */
export async function decide(id: string, decision: Decision) {
  try {
    await write(unwrap(api.POST(`/api/v1/approvals/{id}/${decision}`, at(id))));
  } finally {
    await refresh("approvals");
  }
}

import { queryOptions } from "@tanstack/react-query";
import { refresh, write } from "./cache";
import { api, at, unwrap } from "./client";
import type { Approval } from "./types";

export type Decision = "approve" | "deny";

const PAGE_SIZE = 200;

/** The event stream tells only of pending approvals, so it is silent when an approved one is used or expires. */
const APPROVED_POLL_MS = 5_000;

async function readPending(workspaceId: string) {
  const approvals: Approval[] = [];
  let cursor: string | undefined;
  do {
    const params = { path: { id: workspaceId }, query: { status: "pending" as const, limit: PAGE_SIZE, cursor } };
    const page = await unwrap(api.GET("/api/v1/workspaces/{id}/approvals", { params }));
    approvals.push(...page.items);
    cursor = page.nextCursor ?? undefined;
  } while (cursor);
  return approvals;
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

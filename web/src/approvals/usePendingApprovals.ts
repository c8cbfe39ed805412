import { useQueries, useQuery } from "@tanstack/react-query";
import { pendingApprovalsQuery } from "../api/approvals";
import { mergeLists } from "../api/mergeLists";
import { workspacesQuery } from "../api/things";
import { useMe } from "../session/useMe";
import { isPerson, may } from "../team/permissions";

/** The calls that the user could decide on, in all their workspaces. The one that expires first is first. */
export function usePendingApprovals() {
  const me = useMe();
  const workspaces = useQuery(workspacesQuery).data ?? [];
  const decidedIn = workspaces.filter(({ id }) => isPerson(me) && may("editor", id));
  const { items } = useQueries({ queries: decidedIn.map(({ id }) => pendingApprovalsQuery(id)), combine: mergeLists });

  const ofOthers = items.filter(({ actorId }) => actorId !== me?.id);
  return ofOthers.toSorted((a, b) => Date.parse(a.expiresAt) - Date.parse(b.expiresAt));
}

/** The server cancels a send whose caller loses the role for it, and ends its events without saying why. */

import { queryClient, refresh } from "../api/cache";
import { meQuery } from "../api/session";
import type { Execution, Role } from "../api/types";
import { wasCancelled } from "../response/endings";
import { roleIn } from "../team/permissions";

export const currentRoleIn = (workspaceId: string) => roleIn(queryClient.getQueryData(meQuery.queryKey), workspaceId);

export async function wasEndedByNewRole(execution: Execution, workspaceId: string, roleAtStart: Role | undefined) {
  if (!wasCancelled(execution)) return false;

  await refresh("me");
  return currentRoleIn(workspaceId) !== roleAtStart;
}

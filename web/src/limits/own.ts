/** The signed-in user's own limits. They decide what is offered; the server decides what is allowed. */

import type { Limits, Thing } from "../api/types";
import { useMe } from "../session/useMe";
import { useWorkspaceId } from "../team/permissions";

/** In the given workspace, or else in that of the page. */
export function useOwnLimits(workspaceId?: string): Limits | undefined {
  const ofPage = useWorkspaceId();
  return useMe()?.limits[workspaceId ?? ofPage];
}

/** A limited caller gives values only as inputs: no override, tag, release, data row or hand-set output. */
export const useIsLimited = (workspaceId?: string) => useOwnLimits(workspaceId) !== undefined;

/** Whether `thing` is a folder that shows only because something inside it is in reach. */
export function isAboveReach(thing: Thing, ancestors: Thing[], limits: Limits | undefined) {
  const reach = limits?.scopeIds;
  if (thing.kind !== "folder" || !reach) return false;

  const ids = [thing.projectId, ...ancestors.map(({ id }) => id), thing.id];
  return !reach.some((id) => ids.includes(id));
}

/** A member's limits may list a gateway, and yet leave out its folder or its environments. */

import { useQuery } from "@tanstack/react-query";
import { scopePreviewQuery } from "../api/previews";
import { foldersQuery } from "../api/things";
import type { Gateway } from "../api/types";
import { environmentIdsOf } from "../environments/slots";
import { environmentsOutside } from "../limits/gatewayConflicts";
import { isAboveReach, useOwnLimits } from "../limits/own";
import { useAncestors } from "../things/ancestors";

export function useIsFolderHidden(projectId: string, folderId: string | null) {
  const hidesSome = Boolean(useOwnLimits()?.scopeIds);
  const folders = useQuery(foldersQuery(projectId)).data;
  if (!hidesSome || !folderId || !folders) return false;
  return !folders.some(({ id }) => id === folderId);
}

export function useIsEnvironmentHidden(gateway: Gateway) {
  const limits = useOwnLimits(gateway.workspaceId);
  return environmentsOutside(gateway, limits ?? {}).length > 0;
}

function useMayReadFolder(gateway: Gateway) {
  const limits = useOwnLimits(gateway.workspaceId);
  const ancestors = useAncestors(gateway);
  if (!gateway.folderId || !limits?.scopeIds) return true;

  const folder = ancestors.find(({ id }) => id === gateway.folderId);
  return folder !== undefined && !isAboveReach(folder, ancestors, limits);
}

/** The variables that a gateway uses. They are not asked for where the server would refuse. */
export function useGatewayPreview(gateway: Gateway) {
  const mayReadFolder = useMayReadFolder(gateway);
  const isEnvironmentHidden = useIsEnvironmentHidden(gateway);
  const query = scopePreviewQuery(gateway.folderId ?? gateway.projectId, environmentIdsOf(gateway));
  return useQuery({ ...query, enabled: mayReadFolder && !isEnvironmentHidden }).data;
}

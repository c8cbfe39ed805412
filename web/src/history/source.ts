import { useQuery } from "@tanstack/react-query";
import { foldersQuery, gatewaysQuery, requestsQuery } from "../api/things";
import type { Execution, Folder, Gateway, SavedRequest } from "../api/types";

/** What an execution came from, as far as that is still there. */
export interface Source {
  request?: SavedRequest;
  gateway?: Gateway;
  /** The folder or project that it was sent in. */
  scopeId: string;
  wasUnsaved: boolean;
  isRequestDeleted: boolean;
  isGatewayDeleted: boolean;
}

/** History has only the names of a deleted request's folders. */
function folderNamed(path: string[], folders: Folder[]) {
  let found: Folder | undefined;
  for (const name of path) {
    const parentId = found?.id ?? null;
    found = folders.find((folder) => folder.parentId === parentId && folder.name === name);
    if (!found) return undefined;
  }
  return found;
}

/** An execution's `requestId` is a request's, a gateway's, or for an unsaved request its folder's or project's. */
export function useSource(execution: Execution): Source | undefined {
  const { projectId, requestId, gatewayId } = execution;
  const requests = useQuery(requestsQuery(projectId)).data;
  const folders = useQuery(foldersQuery(projectId)).data;
  const gateways = useQuery({ ...gatewaysQuery(projectId), enabled: Boolean(gatewayId) });
  if (!requests || !folders || gateways.isLoading) return undefined;

  const request = requests.find(({ id }) => id === requestId);
  const gateway = gateways.data?.find(({ id }) => id === gatewayId);
  const ownFolder = folders.find(({ id }) => id === requestId);
  const wasUnsaved = requestId === projectId || ownFolder !== undefined;
  const wasSaved = !wasUnsaved && requestId !== gatewayId;

  const sender = request ?? gateway;
  const folderId = sender ? sender.folderId : (ownFolder ?? folderNamed(execution.folders, folders))?.id;

  return {
    request,
    gateway,
    scopeId: folderId ?? projectId,
    wasUnsaved,
    isRequestDeleted: wasSaved && !request,
    isGatewayDeleted: Boolean(gatewayId && gateways.data && !gateway),
  };
}

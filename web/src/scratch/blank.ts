import { SCRATCH_NAME } from "../api/scratch";
import type { Folder, Project, SavedRequest } from "../api/types";
import { NEW_REQUEST_SETTINGS } from "../request/settings";

export type ScratchScope = Project | Folder;

/** What stands in the place of a saved request: the server's defaults. All that is typed is a draft on top of it. */
export function blankScratch(id: string, scope: ScratchScope): SavedRequest {
  return {
    kind: "request",
    id,
    workspaceId: scope.workspaceId,
    projectId: scope.projectId,
    folderId: scope.kind === "folder" ? scope.id : null,
    position: 0,
    revision: 0,
    createdAt: scope.createdAt,
    updatedAt: scope.createdAt,
    updatedBy: null,
    name: SCRATCH_NAME,
    description: "",
    method: "GET",
    url: "",
    path: [],
    query: [],
    headers: [],
    body: { type: "none" },
    auth: { type: "inherit" },
    workspaceEnvironmentId: null,
    projectEnvironmentId: null,
    captures: [],
    assertions: [],
    scripts: { pre: "", post: "" },
    clientCertificate: null,
    settings: {
      timeoutMs: 30_000,
      followRedirects: true,
      maxRedirects: 10,
      verifyTls: true,
      useCookies: true,
      ...NEW_REQUEST_SETTINGS,
    },
    operationId: null,
    deprecated: false,
    examples: [],
  };
}

import { queryOptions } from "@tanstack/react-query";
import { write, writesSettled } from "./cache";
import { api, at, sending, unwrap } from "./client";
import type { ExportFormat, SavedRequest, SendOptions } from "./types";

export const importFile = (id: string, file: Blob, query: { projectId?: string; name?: string }) =>
  write(
    unwrap(api.POST("/api/v1/workspaces/{id}/import", { params: { path: { id }, query }, ...sending(file) })),
    "list",
    "thing",
    "variables",
    "preview",
    "uploads",
  );

type PastedFields = Pick<SavedRequest, "method" | "url" | "path" | "query" | "headers" | "body" | "auth" | "settings">;

/** The fields that a command describes. It says nothing of a name, a place, environments, tests or scripts. */
export async function parseCurl(workspaceId: string, command: string) {
  const options = { ...at(workspaceId), ...sending(new Blob([command])) };
  const { request, warnings } = await write(unwrap(api.POST("/api/v1/workspaces/{id}/parse-curl", options)));

  // The reply has the schema of a request's input, in which every field is optional, but the server fills them all.
  const { method, url, path, query, headers, body, auth, settings } = request;
  const fields = { method, url, path, query, headers, body, auth, settings } as PastedFields;
  return { fields, warnings };
}

export const curlQuery = (requestId: string, body: SendOptions) =>
  queryOptions({
    queryKey: ["preview", "curl", requestId, body],
    async queryFn({ signal }) {
      await writesSettled();
      return unwrap(api.POST("/api/v1/requests/{id}/curl", { ...at(requestId), body, signal, parseAs: "text" }));
    },
    gcTime: 0,
  });

export const exportUrl = (projectId: string, format: ExportFormat) =>
  `/api/v1/projects/${projectId}/export?format=${format}`;

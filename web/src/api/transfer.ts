import { queryOptions } from "@tanstack/react-query";
import { write, writesSettled } from "./cache";
import { api, at, sending, unwrap } from "./client";
import type { ExportFormat, SendOptions } from "./types";

export const importFile = (id: string, file: Blob, query: { projectId?: string; name?: string }) =>
  write(
    unwrap(api.POST("/api/v1/workspaces/{id}/import", { params: { path: { id }, query }, ...sending(file) })),
    "list",
    "thing",
    "variables",
    "preview",
    "uploads",
  );

export const parseCurl = (workspaceId: string, command: string) =>
  write(
    unwrap(api.POST("/api/v1/workspaces/{id}/parse-curl", { ...at(workspaceId), ...sending(new Blob([command])) })),
  );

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

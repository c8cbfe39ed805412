import { queryOptions } from "@tanstack/react-query";
import { write, writesSettled } from "./cache";
import { api, at, sending, unwrap } from "./client";
import { routeOfCall } from "./scratch";
import type { ExportFormat, SavedRequest, SendOptions } from "./types";

/** A file's bytes, or the address from which the server fetches them. */
export type GivenDocument = { body: Blob; url?: undefined } | { url: string; body?: undefined };

export const sendingDocument = ({ body }: GivenDocument) => sending(body ?? new Blob());

export function importDocument(
  id: string,
  document: GivenDocument,
  placing: { projectId?: string; name?: string },
  signal?: AbortSignal,
) {
  const params = { path: { id }, query: { ...placing, url: document.url } };
  const importing = unwrap(
    api.POST("/api/v1/workspaces/{id}/import", { params, signal, ...sendingDocument(document) }),
  );
  return write(importing, "list", "thing", "variables", "preview", "uploads");
}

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
      const { collection, options } = routeOfCall(requestId, body);
      return unwrap(api.POST(`/api/v1/${collection}/{id}/curl`, { ...options, signal, parseAs: "text" }));
    },
    gcTime: 0,
  });

/** The request for another tool to send, with a placeholder for each secret. */
export const portableQuery = (requestId: string, body: SendOptions) =>
  queryOptions({
    queryKey: ["preview", "portable", requestId, body],
    async queryFn({ signal }) {
      await writesSettled();
      const { collection, options } = routeOfCall(requestId, body);
      return unwrap(api.POST(`/api/v1/${collection}/{id}/portable`, { ...options, signal }));
    },
    gcTime: 0,
  });

export const exportUrl = (projectId: string, format: ExportFormat) =>
  `/api/v1/projects/${projectId}/export?format=${format}`;

/** A download link hides its reply's headers from the page, so these are asked for apart. */
export const exportWarningsQuery = (projectId: string, format: ExportFormat) =>
  queryOptions({
    queryKey: ["export", projectId, format],
    async queryFn({ signal }) {
      await writesSettled();
      const response = await fetch(exportUrl(projectId, format), { method: "HEAD", signal });
      if (!response.ok) throw new Error(`The hushpost server answered ${response.status}.`);

      // A browser joins repeated headers with commas. Those within a warning are percent-encoded.
      const encoded = response.headers.get("Hushpost-Warning")?.split(",") ?? [];
      return encoded.map((warning) => decodeURIComponent(warning.trim()));
    },
    gcTime: 0,
  });

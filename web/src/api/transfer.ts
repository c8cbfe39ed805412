import { queryOptions } from "@tanstack/react-query";
import { write, writesSettled } from "./cache";
import { api, sending, unwrap } from "./client";
import type { ExportFormat } from "./types";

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

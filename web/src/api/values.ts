/** What a library or a project resolves to, as a flat list of values. */

import { queryOptions } from "@tanstack/react-query";
import { api, unwrap } from "./client";
import { likePreview } from "./previews";
import type { EnvironmentIds } from "./types";

export const libraryValuesQuery = (libraryIds: string[], tags: string[]) =>
  queryOptions({
    queryKey: ["preview", "libraries", libraryIds, tags],
    queryFn: ({ signal }) =>
      unwrap(
        api.GET("/api/v1/variablevalues/preview", {
          params: { query: { set: libraryIds, tag: tags, explain: true } },
          signal,
        }),
      ),
    ...likePreview,
  });

export const projectValuesQuery = (id: string, under: EnvironmentIds, releaseId: string, tags: string[]) =>
  queryOptions({
    queryKey: ["preview", "values", id, under, releaseId, tags],
    queryFn({ signal }) {
      const query = {
        workspaceEnvironmentId: under.workspaceEnvironmentId ?? undefined,
        projectEnvironmentId: under.projectEnvironmentId ?? undefined,
        releaseId: releaseId || undefined,
        tag: tags,
        explain: true,
      };
      return unwrap(api.GET("/api/v1/projects/{id}/values/preview", { params: { path: { id }, query }, signal }));
    },
    ...likePreview,
  });

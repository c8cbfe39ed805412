import { keepPreviousData, queryOptions } from "@tanstack/react-query";
import { api, at, items, unwrap } from "./client";
import type { EnvironmentIds, SendOptions } from "./types";

// A preview is kept on screen while the next one loads, and never reused: it depends on more than its key.
const live = { placeholderData: keepPreviousData, gcTime: 0, staleTime: 0 };

export const previewQuery = (requestId: string, body: SendOptions) =>
  queryOptions({
    queryKey: ["preview", requestId, body],
    queryFn: ({ signal }) => unwrap(api.POST("/api/v1/requests/{id}/preview", { ...at(requestId), body, signal })),
    ...live,
  });

export const scopePreviewQuery = (scopeId: string, body: SendOptions) =>
  queryOptions({
    queryKey: ["preview", "scope", scopeId, body],
    queryFn: ({ signal }) => unwrap(api.POST("/api/v1/scopes/{id}/preview", { ...at(scopeId), body, signal })),
    ...live,
  });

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
    ...live,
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
    ...live,
  });

export const generatedNamesQuery = queryOptions({
  queryKey: ["generated"],
  queryFn: async () => (await items(api.GET("/api/v1/generated-values"))).map(({ name }) => name),
  staleTime: Infinity,
});

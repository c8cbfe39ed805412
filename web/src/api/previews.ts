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

export const scopePreviewQuery = (scopeId: string, body: Partial<EnvironmentIds>) =>
  queryOptions({
    queryKey: ["preview", "scope", scopeId, body],
    queryFn: ({ signal }) => unwrap(api.POST("/api/v1/scopes/{id}/preview", { ...at(scopeId), body, signal })),
    ...live,
  });

export const generatedNamesQuery = queryOptions({
  queryKey: ["generated"],
  queryFn: async () => (await items(api.GET("/api/v1/generated-values"))).map(({ name }) => name),
  staleTime: Infinity,
});

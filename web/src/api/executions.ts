import { infiniteQueryOptions, queryOptions } from "@tanstack/react-query";
import { write } from "./cache";
import { api, at, unwrap } from "./client";
import { inPages, pageOf } from "./pages";
import type { paths } from "./schema";

export const readExecution = (id: string) => unwrap(api.GET("/api/v1/executions/{id}", at(id)));

export const cancelExecution = (id: string) => unwrap(api.POST("/api/v1/executions/{id}/cancel", at(id)));

/** The call outlasts the page, so nobody is left to hear of a failure. */
export function cancelExecutionOnLeaving(id: string) {
  api.POST("/api/v1/executions/{id}/cancel", { ...at(id), keepalive: true }).catch(() => {});
}

/** The server takes the message, and then tells among the execution's events whether it went out. */
export const postMessage = (id: string, text: string) =>
  unwrap(api.POST("/api/v1/executions/{id}/messages", { ...at(id), body: { text } }));

export interface HistoryOwner {
  kind: "request" | "project" | "gateway";
  id: string;
}

export type HistoryConditions = Omit<
  NonNullable<paths["/api/v1/projects/{id}/executions"]["get"]["parameters"]["query"]>,
  "limit" | "cursor"
>;

export function readHistory(
  { kind, id }: HistoryOwner,
  conditions: HistoryConditions,
  cursor: string | undefined,
  signal?: AbortSignal,
) {
  const { path, query } = pageOf(id, cursor).params;
  const params = { path, query: { ...query, ...conditions } };
  return unwrap(api.GET(`/api/v1/${kind}s/{id}/executions`, { params, signal }));
}

/** The conditions are made of `filter` for each read, since "the last hour" moves on. */
export const historyQuery = (owner: HistoryOwner, filter: object, conditions: () => HistoryConditions) =>
  infiniteQueryOptions({
    queryKey: ["history", owner.id, filter],
    queryFn: ({ pageParam: cursor, signal }) => readHistory(owner, conditions(), cursor, signal),
    placeholderData: (previous, query) => (query?.queryKey[1] === owner.id ? previous : undefined),
    ...inPages,
  });

/** The id of the user's own latest execution of a request, or null. */
export const ownLatestQuery = (requestId: string) =>
  queryOptions({
    queryKey: ["history", requestId, "own latest"],
    async queryFn() {
      const params = { path: { id: requestId }, query: { mine: true, limit: 1 } };
      const { items } = await unwrap(api.GET("/api/v1/requests/{id}/executions", { params }));
      return items[0]?.id ?? null;
    },
    gcTime: 0,
  });

export const executionQuery = (id: string) =>
  queryOptions({
    queryKey: ["execution", id],
    queryFn: () => readExecution(id),
    staleTime: Infinity,
    gcTime: 0,
  });

export const deleteExecution = (id: string) => write(unwrap(api.DELETE("/api/v1/executions/{id}", at(id))), "history");

export const bodyUrl = (executionId: string) => `/api/v1/executions/${executionId}/body`;

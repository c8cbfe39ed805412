import { infiniteQueryOptions, queryOptions } from "@tanstack/react-query";
import { noticeRefusal, refresh, write, writesSettled } from "./cache";
import { api, at, unwrap } from "./client";
import { inPages, pageOf } from "./pages";
import type { SendOptions } from "./types";

export async function execute(requestId: string, body: SendOptions) {
  await writesSettled();
  const execution = await unwrap(api.POST("/api/v1/requests/{id}/execute", { ...at(requestId), body })).catch(
    (error: unknown) => {
      noticeRefusal(error);
      throw error;
    },
  );
  void refresh("history", "outputs", "cookies", "preview");
  return execution;
}

export interface HistoryOwner {
  kind: "request" | "project";
  id: string;
}

export const historyQuery = ({ kind, id }: HistoryOwner) =>
  infiniteQueryOptions({
    queryKey: ["history", id],
    queryFn: ({ pageParam: cursor }) => unwrap(api.GET(`/api/v1/${kind}s/{id}/executions`, pageOf(id, cursor))),
    ...inPages,
  });

export const executionQuery = (id: string) =>
  queryOptions({
    queryKey: ["execution", id],
    queryFn: () => unwrap(api.GET("/api/v1/executions/{id}", at(id))),
    staleTime: Infinity,
    gcTime: 0,
  });

export const deleteExecution = (id: string) => write(unwrap(api.DELETE("/api/v1/executions/{id}", at(id))), "history");

export const bodyUrl = (executionId: string) => `/api/v1/executions/${executionId}/body`;

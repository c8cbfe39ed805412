import { infiniteQueryOptions, keepPreviousData, queryOptions } from "@tanstack/react-query";
import { write, writesSettled } from "./cache";
import { api, at, unwrap } from "./client";
import { inPages, pageOf } from "./pages";
import type { NewRun, Run } from "./types";

const POLL_MS = 500;

/** A cancelled run is unfinished too, until its request in flight is recorded. */
export const isUnfinished = (run?: Run) => run?.finishedAt === null;

export const runQuery = (id: string) =>
  queryOptions({
    queryKey: ["runs", "one", id],
    queryFn: (): Promise<Run> => unwrap(api.GET("/api/v1/runs/{id}", at(id))),
    refetchInterval: ({ state }) => isUnfinished(state.data) && POLL_MS,
    staleTime: 0,
  });

export const runsQuery = (projectId: string) =>
  infiniteQueryOptions({
    queryKey: ["runs", "list", projectId],
    queryFn: ({ pageParam }) => unwrap(api.GET("/api/v1/projects/{id}/runs", pageOf(projectId, pageParam))),
    ...inPages,
    refetchInterval: ({ state }) => Boolean(state.data?.pages[0]?.items.some(isUnfinished)) && 4 * POLL_MS,
  });

/** The run's end is in the key, so that the list is read once more after its last record. */
export const runExecutionsQuery = (run: Run) =>
  infiniteQueryOptions({
    queryKey: ["history", run.id, run.finishedAt],
    queryFn: ({ pageParam: cursor }) => unwrap(api.GET("/api/v1/runs/{id}/executions", pageOf(run.id, cursor, 200))),
    ...inPages,
    placeholderData: keepPreviousData,
    refetchInterval: isUnfinished(run) && 2 * POLL_MS,
  });

export async function startRun(projectId: string, body: NewRun) {
  await writesSettled();
  return write(unwrap(api.POST("/api/v1/projects/{id}/runs", { ...at(projectId), body })), "runs");
}

export const cancelRun = (id: string) => write(unwrap(api.POST("/api/v1/runs/{id}/cancel", at(id))), "runs");

/** Cancels a run, and cuts off its request in flight. */
export function stopRunNow(id: string) {
  const params = { path: { id }, query: { now: true } };
  return write(unwrap(api.POST("/api/v1/runs/{id}/cancel", { params })), "runs");
}

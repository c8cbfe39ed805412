import { queryOptions } from "@tanstack/react-query";
import { write } from "./cache";
import { api, at, items, unwrap } from "./client";
import type { NewRelease } from "./types";

export const releasesQuery = (projectId: string) =>
  queryOptions({
    queryKey: ["releases", projectId],
    queryFn: () => items(api.GET("/api/v1/projects/{id}/releases", at(projectId))),
  });

/** The releases that hold a variable. It is asked before a change, so an earlier answer is never reused. */
export const releasesHoldingQuery = (variableId: string) =>
  queryOptions({
    queryKey: ["releases", "holding", variableId],
    queryFn: () => items(api.GET("/api/v1/variables/{id}/releases", at(variableId))),
    staleTime: 0,
    gcTime: 0,
  });

export const createRelease = (projectId: string, body: NewRelease) =>
  write(unwrap(api.POST("/api/v1/projects/{id}/releases", { ...at(projectId), body })), "releases");

export const deleteRelease = (id: string) => write(unwrap(api.DELETE("/api/v1/releases/{id}", at(id))), "releases");

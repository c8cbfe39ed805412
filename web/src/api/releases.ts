import { queryOptions } from "@tanstack/react-query";
import { write } from "./cache";
import { api, at, items, unwrap } from "./client";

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

interface NewRelease {
  version: string;
  description: string;
  /** Valid JSON. It is sent as text, since parsing it here would round its numbers. */
  dataJson: string;
}

export function createRelease(projectId: string, { version, description, dataJson }: NewRelease) {
  const json = `{"version":${JSON.stringify(version)},"description":${JSON.stringify(description)},"data":${dataJson}}`;
  const options = { ...at(projectId), body: {}, bodySerializer: () => json };
  return write(unwrap(api.POST("/api/v1/projects/{id}/releases", options)), "releases");
}

export const deleteRelease = (id: string) => write(unwrap(api.DELETE("/api/v1/releases/{id}", at(id))), "releases");

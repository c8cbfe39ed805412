import { queryOptions } from "@tanstack/react-query";
import { write } from "./cache";
import { api, at, items, unwrap } from "./client";
import type { NewOutput } from "./types";

export const outputsQuery = (projectId: string) =>
  queryOptions({
    queryKey: ["outputs", projectId],
    queryFn: () => items(api.GET("/api/v1/projects/{id}/outputs", at(projectId))),
  });

export const setOutput = (projectId: string, body: NewOutput) =>
  write(unwrap(api.POST("/api/v1/projects/{id}/outputs", { ...at(projectId), body })), "outputs", "preview");

export const clearOutput = (id: string, outputId: string) =>
  write(
    unwrap(api.DELETE("/api/v1/projects/{id}/outputs/{outputId}", { params: { path: { id, outputId } } })),
    "outputs",
    "preview",
  );

export const clearOutputs = (projectId: string) =>
  write(unwrap(api.DELETE("/api/v1/projects/{id}/outputs", at(projectId))), "outputs", "preview");

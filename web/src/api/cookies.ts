import { queryOptions } from "@tanstack/react-query";
import { write } from "./cache";
import { api, at, items, unwrap } from "./client";

export const cookiesQuery = (projectId: string) =>
  queryOptions({
    queryKey: ["cookies", projectId],
    queryFn: () => items(api.GET("/api/v1/projects/{id}/cookies", at(projectId))),
    staleTime: 0,
  });

export const clearCookie = (id: string, cookieId: string) =>
  write(
    unwrap(api.DELETE("/api/v1/projects/{id}/cookies/{cookieId}", { params: { path: { id, cookieId } } })),
    "cookies",
    "preview",
  );

export const clearCookies = (projectId: string) =>
  write(unwrap(api.DELETE("/api/v1/projects/{id}/cookies", at(projectId))), "cookies", "preview");

import { queryOptions } from "@tanstack/react-query";
import { write } from "./cache";
import { api, at, items, sending, unwrap } from "./client";

export const uploadsQuery = (projectId: string) =>
  queryOptions({
    queryKey: ["uploads", projectId],
    queryFn: () => items(api.GET("/api/v1/projects/{id}/uploads", at(projectId))),
  });

export const deleteUpload = (id: string) =>
  write(unwrap(api.DELETE("/api/v1/uploads/{id}", at(id))), "uploads", "preview");

export const upload = (id: string, file: File) =>
  write(
    unwrap(
      api.POST("/api/v1/projects/{id}/uploads", {
        params: { path: { id }, query: { name: file.name, contentType: file.type } },
        ...sending(file),
      }),
    ),
    "uploads",
  );

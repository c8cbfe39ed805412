import { infiniteQueryOptions } from "@tanstack/react-query";
import { write } from "./cache";
import { api, at, unwrap } from "./client";
import { inPages, pageOf, readAllPages } from "./pages";

export const binQuery = (workspaceId: string) =>
  infiniteQueryOptions({
    queryKey: ["bin", workspaceId],
    queryFn: ({ pageParam }) => unwrap(api.GET("/api/v1/workspaces/{id}/bin", pageOf(workspaceId, pageParam))),
    ...inPages,
  });

export const deletedWorkspacesQuery = infiniteQueryOptions({
  queryKey: ["bin", "workspaces"],
  queryFn: ({ pageParam: cursor }) => unwrap(api.GET("/api/v1/bin", { params: { query: { cursor } } })),
  ...inPages,
});

/** Whatever went with it comes back too, so nearly all that the page has read may be stale. */
export function restoreFromBin(id: string) {
  const call = unwrap(api.POST("/api/v1/bin/{id}/restore", at(id)));
  return write(call, "bin", "me", "start", "list", "thing", "variables", "preview", "outputs", "history");
}

export const deleteForGood = (id: string) => write(unwrap(api.DELETE("/api/v1/bin/{id}", at(id))), "bin");

export const readBin = (id: string) =>
  readAllPages((query) => unwrap(api.GET("/api/v1/workspaces/{id}/bin", { params: { path: { id }, query } })));

/** The deleted workspaces that the user could restore. */
export async function deletedWorkspaceIds() {
  const entries = await readAllPages((query) => unwrap(api.GET("/api/v1/bin", { params: { query } })));
  return entries.map(({ id }) => id);
}

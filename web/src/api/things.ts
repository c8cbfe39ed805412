import { queryOptions, replaceEqualDeep } from "@tanstack/react-query";
import { queryClient, refresh, write } from "./cache";
import { api, at, atRevision, items, unwrap } from "./client";
import type { Folder, Kind, Library, RequestFields, SavedRequest, Thing } from "./types";

export const readThing = (id: string) => unwrap<Thing>(api.GET("/api/v1/scopes/{id}", at(id)));

/** The reply to a save and the read after someone else's change may arrive in either order. */
function newerOf(cached: unknown, arrived: unknown) {
  const isOutdated = cached !== undefined && (cached as Thing).revision > (arrived as Thing).revision;
  return isOutdated ? cached : replaceEqualDeep(cached, arrived);
}

export const thingQuery = (id: string) =>
  queryOptions({
    queryKey: ["thing", id],
    queryFn: () => readThing(id),
    structuralSharing: newerOf,
  });

export const usageQuery = (id: string) =>
  queryOptions({
    queryKey: ["usage", id],
    queryFn: () => unwrap(api.GET("/api/v1/scopes/{id}/usage", at(id))),
    gcTime: 0,
  });

export const workspacesQuery = queryOptions({
  queryKey: ["list", "workspace"],
  queryFn: () => items(api.GET("/api/v1/workspaces")),
});

export const projectsQuery = (workspaceId: string) =>
  queryOptions({
    queryKey: ["list", "project", workspaceId],
    queryFn: () => items(api.GET("/api/v1/workspaces/{id}/projects", at(workspaceId))),
  });

export const foldersQuery = (projectId: string) =>
  queryOptions({
    queryKey: ["list", "folder", projectId],
    queryFn: () => items(api.GET("/api/v1/projects/{id}/folders", at(projectId))),
  });

/** For finding and listing. To show or edit a request, read it with `thingQuery`. */
export const requestsQuery = (projectId: string) =>
  queryOptions({
    queryKey: ["list", "request", projectId],
    queryFn: () => {
      const params = { path: { id: projectId }, query: { brief: true } };
      return items(api.GET("/api/v1/projects/{id}/requests", { params }));
    },
    // It can be many megabytes, so it is read again only when a write or the live connection has made it stale.
    staleTime: Infinity,
  });

export const gatewaysQuery = (projectId: string) =>
  queryOptions({
    queryKey: ["list", "gateway", projectId],
    queryFn: () => items(api.GET("/api/v1/projects/{id}/gateways", at(projectId))),
  });

export const librariesQuery = (workspaceId: string) =>
  queryOptions({
    queryKey: ["list", "library", workspaceId],
    queryFn: () => items(api.GET("/api/v1/workspaces/{id}/libraries", at(workspaceId))),
  });

export interface EnvironmentOwner {
  kind: "workspace" | "project";
  id: string;
}

export const environmentsQuery = ({ kind, id }: EnvironmentOwner) =>
  queryOptions({
    queryKey: ["list", "environment", id],
    queryFn: () => items(api.GET(`/api/v1/${kind}s/{id}/environments`, at(id))),
  });

export const createWorkspace = (name: string) =>
  write(unwrap(api.POST("/api/v1/workspaces", { body: { name } })), "me", "list");

export const createProject = (workspaceId: string, name: string) =>
  write(unwrap(api.POST("/api/v1/workspaces/{id}/projects", { ...at(workspaceId), body: { name } })), "list");

export const createLibrary = (workspaceId: string, name: string) =>
  write(unwrap(api.POST("/api/v1/workspaces/{id}/libraries", { ...at(workspaceId), body: { name } })), "list");

export const createEnvironment = ({ kind, id }: EnvironmentOwner, name: string) =>
  write(unwrap(api.POST(`/api/v1/${kind}s/{id}/environments`, { ...at(id), body: { name } })), "list");

export const createFolder = (projectId: string, body: Pick<Folder, "name" | "parentId">) =>
  write(unwrap(api.POST("/api/v1/projects/{id}/folders", { ...at(projectId), body })), "list");

export const createRequest = (projectId: string, body: RequestFields) =>
  write(unwrap(api.POST("/api/v1/projects/{id}/requests", { ...at(projectId), body })), "list");

export const collectionOf = (kind: Kind) => (kind === "library" ? "libraries" : (`${kind}s` as const));

const pathOf = (kind: Kind) => `/api/v1/${collectionOf(kind)}/{id}` as const;

function patch<Saved extends Thing>(thing: Saved, body: Partial<Saved>, revision?: number) {
  const saving = api.PATCH(pathOf(thing.kind), { ...atRevision(thing.id, revision), body });
  // The path is that of the thing's own kind, so the reply is of that kind too.
  return unwrap<Thing>(saving) as Promise<Saved>;
}

/** Puts the reply to a save in place of the cached thing, so that a list of thousands need not be read again. */
async function cacheSaved<Saved extends Thing>(saving: Promise<Saved>) {
  const saved = await write(saving);
  queryClient.setQueryData(thingQuery(saved.id).queryKey, saved);
  queryClient.setQueriesData<Thing[]>({ queryKey: ["list", saved.kind] }, (list) =>
    list?.map((each) => (each.id === saved.id && each.revision <= saved.revision ? saved : each)),
  );
  // A save can move a typed credential into a new secret variable.
  void refresh("variables", "preview");
  return saved;
}

/** Saves fields that leave the tree's shape alone. */
export function updateThing<Saved extends Thing>(thing: Saved, fields: Partial<Saved>, revision?: number) {
  return cacheSaved(patch(thing, fields, revision));
}

/** Saves a request's edits, which may leave to the server what a saved request always has. */
export function updateRequest(request: SavedRequest, fields: RequestFields, revision?: number) {
  const options = { ...atRevision(request.id, revision), body: fields };
  return cacheSaved(unwrap(api.PATCH("/api/v1/requests/{id}", options)));
}

/** Saves like `updateRequest`, and moves every plain credential in the request to a secret of that request. */
export function secureCredentials(request: SavedRequest, fields: RequestFields, revision?: number) {
  const options = { ...atRevision(request.id, revision), body: fields };
  return cacheSaved(unwrap(api.POST("/api/v1/requests/{id}/secure-credentials", options)));
}

/** `position` counts the siblings at the destination, without the one that moves. */
export function moveThing(thing: Folder | SavedRequest, folderId: string | null, position: number) {
  const call =
    thing.kind === "folder" ? patch(thing, { parentId: folderId, position }) : patch(thing, { folderId, position });
  return write<Thing>(call, "list", "thing", "preview");
}

export const duplicateThing = (thing: Exclude<Thing, Library>, name: string) =>
  write(
    unwrap<Thing>(api.POST(`/api/v1/${thing.kind}s/{id}/duplicate`, { ...at(thing.id), body: { name } })),
    "me",
    "list",
  );

/** `leave` runs before anything is read again, so that a page about to vanish asks for nothing. */
export async function deleteThing(thing: Thing, leave: () => void) {
  await write(unwrap(api.DELETE(pathOf(thing.kind), at(thing.id))));
  leave();
  await refresh("list");
  queryClient.removeQueries({ queryKey: ["thing"], type: "inactive" });
  void refresh("thing", "preview", "outputs");
}

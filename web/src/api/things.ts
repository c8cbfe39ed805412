import { queryOptions } from "@tanstack/react-query";
import { queryClient, refresh, write } from "./cache";
import { api, at, atRevision, items, unwrap, type Reply } from "./client";
import type { Environment, Folder, Kind, Library, Project, SavedRequest, Thing, Workspace } from "./types";

// The document lets each kind of thing have any `kind`. These two say which it is, so that `Thing` can be narrowed.
const one = <Found extends Thing>(call: Promise<Reply<{ kind: Kind }>>) => unwrap(call) as Promise<Found>;
const many = <Found extends Thing>(call: Promise<Reply<{ items: { kind: Kind }[] }>>) =>
  items(call) as Promise<Found[]>;

export const thingQuery = (id: string) =>
  queryOptions({
    queryKey: ["thing", id],
    queryFn: () => one<Thing>(api.GET("/api/v1/scopes/{id}", at(id))),
  });

export const usageQuery = (id: string) =>
  queryOptions({
    queryKey: ["usage", id],
    queryFn: () => unwrap(api.GET("/api/v1/scopes/{id}/usage", at(id))),
    gcTime: 0,
  });

export const workspacesQuery = queryOptions({
  queryKey: ["list", "workspace"],
  queryFn: () => many<Workspace>(api.GET("/api/v1/workspaces")),
});

export const projectsQuery = (workspaceId: string) =>
  queryOptions({
    queryKey: ["list", "project", workspaceId],
    queryFn: () => many<Project>(api.GET("/api/v1/workspaces/{id}/projects", at(workspaceId))),
  });

export const foldersQuery = (projectId: string) =>
  queryOptions({
    queryKey: ["list", "folder", projectId],
    queryFn: () => many<Folder>(api.GET("/api/v1/projects/{id}/folders", at(projectId))),
  });

export const requestsQuery = (projectId: string) =>
  queryOptions({
    queryKey: ["list", "request", projectId],
    queryFn: () => many<SavedRequest>(api.GET("/api/v1/projects/{id}/requests", at(projectId))),
  });

export const librariesQuery = (workspaceId: string) =>
  queryOptions({
    queryKey: ["list", "library", workspaceId],
    queryFn: () => many<Library>(api.GET("/api/v1/workspaces/{id}/libraries", at(workspaceId))),
  });

export interface EnvironmentOwner {
  kind: "workspace" | "project";
  id: string;
}

export const environmentsQuery = ({ kind, id }: EnvironmentOwner) =>
  queryOptions({
    queryKey: ["list", "environment", id],
    queryFn: () => many<Environment>(api.GET(`/api/v1/${kind}s/{id}/environments`, at(id))),
  });

export const createWorkspace = (name: string) =>
  write(one<Workspace>(api.POST("/api/v1/workspaces", { body: { name } })), "me", "list");

export const createProject = (workspaceId: string, name: string) =>
  write(one<Project>(api.POST("/api/v1/workspaces/{id}/projects", { ...at(workspaceId), body: { name } })), "list");

export const createLibrary = (workspaceId: string, name: string) =>
  write(one<Library>(api.POST("/api/v1/workspaces/{id}/libraries", { ...at(workspaceId), body: { name } })), "list");

export const createEnvironment = ({ kind, id }: EnvironmentOwner, name: string) =>
  write(one<Environment>(api.POST(`/api/v1/${kind}s/{id}/environments`, { ...at(id), body: { name } })), "list");

export const createFolder = (projectId: string, body: Pick<Folder, "name" | "parentId">) =>
  write(one<Folder>(api.POST("/api/v1/projects/{id}/folders", { ...at(projectId), body })), "list");

export const createRequest = (projectId: string, body: Partial<SavedRequest> & { name: string }) =>
  write(one<SavedRequest>(api.POST("/api/v1/projects/{id}/requests", { ...at(projectId), body })), "list");

export const collectionOf = (kind: Kind) => (kind === "library" ? "libraries" : (`${kind}s` as const));

const pathOf = (kind: Kind) => `/api/v1/${collectionOf(kind)}/{id}` as const;

function patch<Saved extends Thing>(thing: Saved, body: Partial<Saved>, revision?: number) {
  return one<Saved>(api.PATCH(pathOf(thing.kind), { ...atRevision(thing.id, revision), body }));
}

/** Saves fields that leave the tree's shape alone, so a list of thousands need not be read again. */
export async function updateThing<Saved extends Thing>(thing: Saved, fields: Partial<Saved>, revision?: number) {
  const saved = await write(patch(thing, fields, revision));
  await queryClient.cancelQueries(thingQuery(saved.id));
  queryClient.setQueryData(thingQuery(saved.id).queryKey, saved);
  queryClient.setQueriesData<Thing[]>({ queryKey: ["list", saved.kind] }, (list) =>
    list?.map((each) => (each.id === saved.id ? saved : each)),
  );
  // A save can move a typed credential into a new secret variable.
  void refresh("variables", "preview");
  return saved;
}

/** `position` counts the siblings at the destination, without the one that moves. */
export function moveThing(thing: Folder | SavedRequest, folderId: string | null, position: number) {
  const call =
    thing.kind === "folder" ? patch(thing, { parentId: folderId, position }) : patch(thing, { folderId, position });
  return write<Thing>(call, "list", "thing", "preview");
}

export const duplicateThing = (thing: Exclude<Thing, Library>, name: string) =>
  write(
    one<Thing>(api.POST(`/api/v1/${thing.kind}s/{id}/duplicate`, { ...at(thing.id), body: { name } })),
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

import { useQueries, useQuery, type UseQueryResult } from "@tanstack/react-query";
import { useMemo } from "react";
import { foldersQuery, projectsQuery, requestsQuery, workspacesQuery } from "../api/things";
import type { Thing } from "../api/types";
import { parentOf } from "./kinds";

export function mergeLists<Item>(results: UseQueryResult<Item[]>[]) {
  return {
    items: results.flatMap((result) => result.data ?? []),
    pending: results.some((result) => result.isPending),
    error: results.find((result) => result.error)?.error,
  };
}

/** Every workspace and project, with the folders and requests of the projects that are `wanted`. */
export function useThings(wanted: (projectId: string) => boolean) {
  const workspaces = useQuery(workspacesQuery);
  const projects = useQueries({
    queries: (workspaces.data ?? []).map(({ id }) => projectsQuery(id)),
    combine: mergeLists,
  });
  const projectIds = projects.items.map(({ id }) => id).filter(wanted);
  const folders = useQueries({ queries: projectIds.map(foldersQuery), combine: mergeLists });
  const requests = useQueries({ queries: projectIds.map(requestsQuery), combine: mergeLists });

  const things = useMemo(
    (): Thing[] => [...(workspaces.data ?? []), ...projects.items, ...folders.items, ...requests.items],
    [workspaces.data, projects.items, folders.items, requests.items],
  );
  return {
    things,
    pending: workspaces.isPending || projects.pending || folders.pending || requests.pending,
    error: workspaces.error ?? projects.error ?? folders.error ?? requests.error,
  };
}

/** The key under which `groupByParent` keeps the workspaces. */
export const ROOT = "";

export type Children = ReadonlyMap<string, Thing[]>;

function inOrder(a: Thing, b: Thing) {
  const order = "position" in a && "position" in b ? a.position - b.position : a.name.localeCompare(b.name);
  return order || a.id.localeCompare(b.id);
}

/** The things inside each thing, in the order of the tree. */
export function groupByParent(things: Thing[]): Children {
  const children = new Map<string, Thing[]>();
  for (const thing of things) {
    const parentId = parentOf(thing)?.id ?? ROOT;
    const siblings = children.get(parentId);
    if (siblings) siblings.push(thing);
    else children.set(parentId, [thing]);
  }
  for (const siblings of children.values()) siblings.sort(inOrder);
  return children;
}

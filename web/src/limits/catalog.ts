/** All that limits can name in one workspace. */

import { useQueries, useQuery } from "@tanstack/react-query";
import { useMemo } from "react";
import { mergeLists } from "../api/mergeLists";
import { environmentsQuery, foldersQuery, gatewaysQuery, projectsQuery, requestsQuery } from "../api/things";
import type { Thing } from "../api/types";
import { groupByParent, type Children } from "../things/children";
import { useIsLimited } from "./own";

export interface Entry {
  thing: Thing;
  /** The names of what holds it, outermost first, without the workspace. */
  holders: string[];
}

export interface Catalog {
  /** Projects, folders and requests, in the order of the tree. */
  scopes: Entry[];
  environments: Entry[];
  gateways: Entry[];
  byId: ReadonlyMap<string, Entry>;
  /** The user has limits of their own, so an id that is not here may be hidden rather than deleted. */
  isPartial: boolean;
}

export interface CatalogQuery {
  /** Absent until all of it is read, since a missing id would pass for a deleted one. */
  catalog?: Catalog;
  error?: Error | null;
}

function inTreeOrder(children: Children, parentId: string, holders: string[]): Entry[] {
  return (children.get(parentId) ?? []).flatMap((thing) => [
    { thing, holders },
    ...inTreeOrder(children, thing.id, [...holders, thing.name]),
  ]);
}

function inTheirProjects(things: Thing[], projects: Thing[]): Entry[] {
  return things.map((thing) => ({
    thing,
    holders: projects.filter(({ id }) => id === thing.projectId).map(({ name }) => name),
  }));
}

/** It reads every request of the workspace, so nothing is read unless it is `wanted`. */
export function useCatalog(workspaceId: string, wanted: boolean): CatalogQuery {
  const isPartial = useIsLimited(workspaceId);
  const projects = useQuery({ ...projectsQuery(workspaceId), enabled: wanted });
  const projectIds = wanted ? (projects.data ?? []).map(({ id }) => id) : [];
  const ofProjects = projectIds.map((id) => environmentsQuery({ kind: "project", id }));
  const ofWorkspace = wanted ? [environmentsQuery({ kind: "workspace", id: workspaceId })] : [];

  const folders = useQueries({ queries: projectIds.map(foldersQuery), combine: mergeLists });
  const requests = useQueries({ queries: projectIds.map(requestsQuery), combine: mergeLists });
  const gateways = useQueries({ queries: projectIds.map(gatewaysQuery), combine: mergeLists });
  const environments = useQueries({ queries: [...ofWorkspace, ...ofProjects], combine: mergeLists });

  const lists = [folders, requests, gateways, environments];
  const error = projects.error ?? lists.find((list) => list.error)?.error;
  const isRead = wanted && !error && lists.every((list) => !list.pending);

  const catalog = useMemo(() => {
    if (!isRead || !projects.data) return undefined;

    const children = groupByParent([...projects.data, ...folders.items, ...requests.items]);
    const entries = {
      scopes: inTreeOrder(children, workspaceId, []),
      environments: inTheirProjects(environments.items, projects.data),
      gateways: inTheirProjects(gateways.items, projects.data),
    };
    const all = Object.values(entries).flat();
    return { ...entries, byId: new Map(all.map((entry) => [entry.thing.id, entry])), isPartial };
  }, [
    isRead,
    isPartial,
    workspaceId,
    projects.data,
    folders.items,
    requests.items,
    environments.items,
    gateways.items,
  ]);

  return { catalog, error };
}

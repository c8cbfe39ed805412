import { useQuery } from "@tanstack/react-query";
import { useMemo } from "react";
import { foldersQuery, projectsQuery, workspacesQuery } from "../api/things";
import type { Thing } from "../api/types";
import { parentOf } from "./kinds";

/** What holds `thing`, outermost first, as far as `known` has it. */
export function ancestorsOf(thing: Thing, known: ReadonlyMap<string, Thing>): Thing[] {
  const parent = known.get(parentOf(thing)?.id ?? "");
  return parent ? [...ancestorsOf(parent, known), parent] : [];
}

export const byId = (things: Thing[]) => new Map(things.map((thing) => [thing.id, thing]));

export function useAncestors(thing: Thing) {
  const workspaces = useQuery(workspacesQuery).data;
  const projects = useQuery(projectsQuery(thing.workspaceId)).data;
  const folders = useQuery({ ...foldersQuery(thing.projectId ?? ""), enabled: Boolean(thing.projectId) }).data;
  return useMemo(
    () => ancestorsOf(thing, byId([workspaces ?? [], projects ?? [], folders ?? []].flat())),
    [thing, workspaces, projects, folders],
  );
}

import { useQueries, useQuery } from "@tanstack/react-query";
import { useMemo } from "react";
import { mergeLists } from "../api/mergeLists";
import { foldersQuery, projectsQuery, requestsQuery, workspacesQuery } from "../api/things";
import type { Thing } from "../api/types";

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

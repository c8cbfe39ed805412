/** Switches a project to the one environment that came with it, so that its first send has values. */

import { queryClient } from "../api/cache";
import { environmentsQuery, requestsQuery } from "../api/things";
import type { Environment, EnvironmentIds, Imported } from "../api/types";
import { choicesKey, choose, useChoices } from "../environments/current";
import { slots } from "../environments/slots";

/** A switch wins over what requests select, so it must not take the place of anyone's choice. */
async function usesAnEnvironment(projectId: string) {
  const switched = useChoices.getState()[choicesKey(projectId)]?.switched;
  if (slots.some((slot) => switched?.[slot] !== undefined)) return true;

  const requests = await queryClient.fetchQuery(requestsQuery(projectId));
  return requests.some((request) => slots.some((slot) => request[slot]));
}

function onlyUnprotected(environments: Environment[]) {
  const [first] = environments;
  return environments.length === 1 && !first?.protected ? first : undefined;
}

async function selectFor(workspaceId: string, projectId: string, imports: Imported[]) {
  const importedIds = new Set(imports.flatMap(({ environmentIds }) => environmentIds));
  if (importedIds.size === 0 || (await usesAnEnvironment(projectId))) return [];

  const ofProject = await queryClient.fetchQuery(environmentsQuery({ kind: "project", id: projectId }));
  const ofWorkspace = await queryClient.fetchQuery(environmentsQuery({ kind: "workspace", id: workspaceId }));
  const isImported = ({ id }: Environment) => importedIds.has(id);

  // An environment that comes without requests and joins others is only one more to choose from.
  const broughtRequests = imports.some((imported) => imported.projectId === projectId && imported.requests > 0);
  if (!broughtRequests && !ofProject.every(isImported)) return [];

  const chosen = {
    workspaceEnvironmentId: onlyUnprotected(ofWorkspace.filter(isImported)),
    projectEnvironmentId: onlyUnprotected(ofProject.filter(isImported)),
  };
  const switched: Partial<EnvironmentIds> = {};
  for (const slot of slots) {
    if (chosen[slot]) switched[slot] = chosen[slot].id;
  }

  choose(projectId, { switched });
  return slots.flatMap((slot) => chosen[slot]?.name ?? []);
}

/** Gives the names of the environments that it selected. */
export async function selectImportedEnvironments(workspaceId: string, imports: Imported[]) {
  const projectIds = new Set(imports.flatMap(({ projectId }) => projectId ?? []));
  const selections = await Promise.allSettled([...projectIds].map((id) => selectFor(workspaceId, id, imports)));

  // A failed read must not make the import look failed, or it would be repeated.
  const names = selections.flatMap((selection) => (selection.status === "fulfilled" ? selection.value : []));
  return [...new Set(names)];
}

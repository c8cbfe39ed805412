import type { Project, Thing, Workspace } from "../api/types";
import { useMe } from "../session/useMe";
import { may, mayStartWorkspace } from "../team/permissions";
import { groupByParent, ROOT } from "../things/children";
import { usePlace } from "../things/place";
import { useThings } from "../things/useThings";
import { holdsRequests } from "./contents";
import { lastImportedProjectId } from "./importInto";
import type { Source } from "./sources";

export interface Destination {
  value: string;
  label: string;
  /** None for a workspace that is yet to be made. */
  thing?: Workspace | Project;
}

const NEW_WORKSPACE: Destination = { value: "new", label: "A new workspace" };

function destinationAt(thing: Thing, label: string): Destination {
  return { value: thing.id, label, thing: thing as Workspace | Project };
}

/** Where the user may import to: each workspace that they edit, then its projects, and last a new workspace. */
export function useDestinations() {
  const me = useMe();
  const { things, pending, error } = useThings(() => false);
  const children = groupByParent(things);

  const destinations: Destination[] = [];
  for (const workspace of children.get(ROOT) ?? []) {
    if (!may("editor", workspace.id)) continue;

    destinations.push(destinationAt(workspace, workspace.name));
    for (const project of children.get(workspace.id) ?? []) {
      destinations.push(destinationAt(project, `${workspace.name} / ${project.name}`));
    }
  }
  if (mayStartWorkspace(me)) destinations.push(NEW_WORKSPACE);

  return { destinations, pending, error };
}

/** Where the dialog was opened from. */
export interface OpenedFrom {
  /** The id of a workspace or a project. Without it, the page's workspace is meant. */
  into?: string;
  /** That workspace's own environments are meant, and not a project's. */
  forEnvironments?: boolean;
}

/** An environment belongs with its collection: in the workspace it would lose to the collection's variables. */
export function likelyDestination(destinations: Destination[], sources: Source[], openedFrom: OpenedFrom) {
  const { into, forEnvironments } = openedFrom;
  const find = (id?: string | null) => destinations.find(({ value }) => value === id);
  const page = usePlace.getState().thing;
  const asked = find(into ?? page?.workspaceId) ?? destinations[0];

  const wantsProject = sources.some(({ kind }) => kind === "environment") && !sources.some(holdsRequests);
  if (!wantsProject || forEnvironments || asked?.thing?.kind === "project") return asked;

  const openProject = into ? undefined : find(page?.projectId);
  if (openProject) return openProject;

  const lastImported = find(lastImportedProjectId());
  const isAnyWorkspaceMeant = !into && !page;
  const isInAskedWorkspace = lastImported?.thing?.workspaceId === asked?.value;
  return lastImported && (isAnyWorkspaceMeant || isInAskedWorkspace) ? lastImported : asked;
}

import { deleteForGood } from "../api/bin";
import { createWorkspace, deleteThing } from "../api/things";
import { importDocument } from "../api/transfer";
import type { Project, Thing, Workspace } from "../api/types";
import { may, mayStartWorkspace, useMe } from "../team/roles";
import { groupByParent, ROOT } from "../things/children";
import { usePlace } from "../things/place";
import { useThings } from "../things/useThings";
import { importBatch, type Batch } from "./batch";
import { holdsRequests } from "./contents";
import type { Source } from "./sources";

export interface Destination {
  value: string;
  label: string;
  /** None for a workspace that is yet to be made. */
  thing?: Workspace | Project;
}

/** Where the user may import to: each workspace that they edit, then its projects, and last a new workspace. */
export function useDestinations() {
  const { things, pending, error } = useThings(() => false);
  const children = groupByParent(things);
  const option = (thing: Thing, label: string) => ({ value: thing.id, label, thing: thing as Workspace | Project });
  const destinations: Destination[] = (children.get(ROOT) ?? [])
    .filter(({ id }) => may("editor", id))
    .flatMap((workspace) => [
      option(workspace, workspace.name),
      ...(children.get(workspace.id) ?? []).map((project) => option(project, `${workspace.name} / ${project.name}`)),
    ]);
  if (mayStartWorkspace(useMe())) destinations.push({ value: "new", label: "A new workspace" });
  return { destinations, pending, error };
}

/** Where the dialog was opened from. */
export interface Wish {
  /** The id of a workspace or a project. Without it, the page's workspace is meant. */
  into?: string;
  /** That workspace's own environments are meant, and not a project's. */
  forEnvironments?: boolean;
}

/** The project that this page last imported a collection into. */
let lastImportedProjectId: string | undefined;

/** An environment belongs with its collection: in the workspace it would lose to the collection's variables. */
export function likelyDestination(destinations: Destination[], sources: Source[], { into, forEnvironments }: Wish) {
  const find = (id?: string | null) => destinations.find(({ value }) => value === id);
  const page = usePlace.getState().thing;
  const asked = find(into ?? page?.workspaceId) ?? destinations[0];

  const wantsProject = sources.some(({ kind }) => kind === "environment") && !sources.some(holdsRequests);
  if (!wantsProject || forEnvironments || asked?.thing?.kind === "project") return asked;

  const open = into ? undefined : find(page?.projectId);
  const imported = find(lastImportedProjectId);
  const isInReach = !(into ?? page) || imported?.thing?.workspaceId === asked?.value;
  return open ?? (isInReach ? imported : undefined) ?? asked;
}

export async function importInto(into: Workspace | Project, batch: Batch) {
  const projectId = into.kind === "project" ? into.id : undefined;
  const outcome = await importBatch({ ...batch, projectId }, ({ document }, placing) =>
    importDocument(into.workspaceId, document, placing, batch.signal),
  );

  const lastCollection = outcome.successes.findLast(({ source }) => holdsRequests(source));
  lastImportedProjectId = lastCollection?.imported.projectId ?? lastImportedProjectId;
  return { ...outcome, into };
}

/** A refused import leaves no empty workspace behind, in the bin either. */
export async function importIntoNew(workspaceName: string, batch: Batch) {
  const workspace = await createWorkspace(workspaceName);
  try {
    return await importInto(workspace, batch);
  } catch (error) {
    await deleteThing(workspace, () => {});
    await deleteForGood(workspace.id);
    throw error;
  }
}

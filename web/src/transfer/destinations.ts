import { deleteForGood } from "../api/bin";
import { createWorkspace, deleteThing } from "../api/things";
import { importFile } from "../api/transfer";
import type { Project, Thing, Workspace } from "../api/types";
import { isPerson, may, useMe } from "../team/roles";
import { groupByParent, ROOT, useThings } from "../things/useThings";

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
  if (isPerson(useMe())) destinations.push({ value: "new", label: "A new workspace" });
  return { destinations, pending, error };
}

export function importInto(thing: Workspace | Project, file: Blob, name?: string) {
  return importFile(thing.workspaceId, file, { name, projectId: thing.kind === "project" ? thing.id : undefined });
}

/** A refused file leaves no empty workspace behind, in the bin either. */
export async function importIntoNew(workspaceName: string, file: Blob, name?: string) {
  const workspace = await createWorkspace(workspaceName);
  try {
    return await importInto(workspace, file, name);
  } catch (error) {
    await deleteThing(workspace, () => {});
    await deleteForGood(workspace.id);
    throw error;
  }
}

import { deleteForGood } from "../api/bin";
import { createWorkspace, deleteThing } from "../api/things";
import { importDocument } from "../api/transfer";
import type { Project, Workspace } from "../api/types";
import { importBatch, type Batch } from "./batch";
import { holdsRequests } from "./contents";

/** The project that this page last imported a collection into. */
let lastProjectId: string | undefined;

export const lastImportedProjectId = () => lastProjectId;

export async function importInto(into: Workspace | Project, batch: Batch) {
  const projectId = into.kind === "project" ? into.id : undefined;
  const outcome = await importBatch({ ...batch, projectId }, ({ document }, placing) =>
    importDocument(into.workspaceId, document, placing, batch.signal),
  );

  const lastCollection = outcome.successes.findLast(({ source }) => holdsRequests(source));
  lastProjectId = lastCollection?.imported.projectId ?? lastProjectId;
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

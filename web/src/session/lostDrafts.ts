import { deletedWorkspaceIds } from "../api/bin";
import { queryClient } from "../api/cache";
import { workspacesQuery } from "../api/things";
import type { Thing, Workspace } from "../api/types";
import { forgetDrafts } from "../drafts/keeping";
import { allDrafts, isVariable, type Entry } from "../drafts/store";

const idsOf = (workspaces: Workspace[]) => new Set(workspaces.map(({ id }) => id));

function workspaceIdOf({ saved }: Entry) {
  return isVariable(saved) ? undefined : (saved as Thing).workspaceId;
}

/** A draft holds a copy of what it edits, so it goes with the access. It stays if the user can restore the workspace. */
export async function forgetDraftsOutside(workspaces: Workspace[]) {
  const listed = idsOf(workspaces);
  const withDrafts = allDrafts().flatMap((entry) => workspaceIdOf(entry) ?? []);
  const outside = withDrafts.filter((id) => !listed.has(id));
  if (outside.length === 0) return;

  // The bin is read first. A workspace that is restored meanwhile is then in one of the two answers.
  const restorable = await deletedWorkspaceIds();
  const listedNow = idsOf(await queryClient.fetchQuery({ ...workspacesQuery, staleTime: 0 }));

  const gone = outside.filter((id) => !restorable.includes(id) && !listedNow.has(id));
  forgetDrafts((entry) => gone.includes(workspaceIdOf(entry) ?? ""));
}

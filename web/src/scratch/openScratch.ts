import { SquarePen } from "lucide-react";
import { navigate } from "wouter/use-browser-location";
import { queryClient } from "../api/cache";
import { newScratchId } from "../api/scratch";
import { thingQuery } from "../api/things";
import type { SavedRequest } from "../api/types";
import { differences } from "../drafts/merging";
import { putDraft } from "../drafts/store";
import { environmentsForNewRequest } from "../environments/current";
import type { EditedRequest } from "../request/edited";
import { linkTo } from "../things/kinds";
import type { Action } from "../ui/Menu";
import { attempt } from "../ui/toasts";
import { blankScratch } from "./blank";

/** What a scratch request may start with. It has no name, and its place is its scope. */
export type ScratchFields = Partial<
  Omit<EditedRequest, "kind" | "id" | "workspaceId" | "projectId" | "folderId" | "position" | "revision" | "name">
>;

/** Opens a new scratch request in a project or a folder. Unless `fields` say, it has the environments in use. */
export async function openScratch(scopeId: string, fields: ScratchFields = {}) {
  const scope = await queryClient.ensureQueryData(thingQuery(scopeId));
  if (scope.kind !== "project" && scope.kind !== "folder") {
    throw new Error("A scratch request stands in a project or a folder.");
  }

  const blank = blankScratch(newScratchId(scopeId), scope);
  const environments = await environmentsForNewRequest(blank.workspaceId, blank.projectId);
  const changes = differences<EditedRequest>({ ...environments, ...fields }, blank);

  putDraft<SavedRequest, EditedRequest>({ saved: blank, base: blank, changes });
  navigate(linkTo(blank));
  return blank;
}

export const newScratch = (scopeId: string): Action => ({
  label: "New scratch request",
  icon: SquarePen,
  run: () => attempt(openScratch(scopeId)),
});

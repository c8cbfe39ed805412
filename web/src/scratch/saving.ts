import { navigate } from "wouter/use-browser-location";
import { queryClient } from "../api/cache";
import { executionQuery } from "../api/executions";
import { createRequest, secureCredentials, thingQuery } from "../api/things";
import type { EnvironmentIds, SavedRequest } from "../api/types";
import { differences } from "../drafts/merging";
import { saveDraft } from "../drafts/saving";
import { draftOf, putDraft } from "../drafts/store";
import { changeTabs } from "../openTabs/store";
import { withReplaced } from "../openTabs/tabList";
import type { EditedRequest } from "../request/edited";
import { forgetOldResponses, sendingOf, updateSending } from "../request/sending";
import { linkTo } from "../things/kinds";
import { discardScratch } from "./discard";
import { rememberedExecution } from "./lastResponse";

export interface Destination {
  name: string;
  projectId: string;
  folderId: string | null;
  environments: EnvironmentIds;
}

async function lastExecutionOf(id: string) {
  const { execution } = sendingOf(id);
  const rememberedId = rememberedExecution(id);
  if (execution || !rememberedId) return execution;

  // It may have been deleted from history.
  return queryClient.fetchQuery(executionQuery(rememberedId)).catch(() => undefined);
}

/**
 * The request is made empty, and what was typed becomes its draft. Saving that moves each typed credential into a
 * secret, so that no version of the request holds one. If it is refused, the request's page says why.
 */
export async function saveScratch(scratch: SavedRequest, { name, projectId, folderId, environments }: Destination) {
  const created = await createRequest(projectId, { name, folderId, settings: scratch.settings, ...environments });
  queryClient.setQueryData(thingQuery(created.id).queryKey, created);

  const edits = draftOf<SavedRequest, EditedRequest>(scratch.id)?.changes;
  const changes = differences<EditedRequest>({ ...edits, ...environments }, created);
  putDraft<SavedRequest, EditedRequest>({ saved: created, base: created, changes, update: secureCredentials });
  await saveDraft<SavedRequest, EditedRequest>(created, secureCredentials);

  const { overrides, typedInputs, resultTab } = sendingOf(scratch.id);
  const execution = await lastExecutionOf(scratch.id);
  updateSending(created.id, { overrides, typedInputs, execution, resultTab });
  forgetOldResponses(created.id);

  changeTabs((tabs) => withReplaced(tabs, scratch.id, created.id));
  navigate(linkTo(created), { replace: true });
  discardScratch(scratch.id);
}

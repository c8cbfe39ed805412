import { updateRequest } from "../api/things";
import type { EnvironmentIds, SavedRequest, SendOptions } from "../api/types";
import { useEnvironments, type Environments } from "../environments/useEnvironments";
import { useAsked } from "../libraries/asked";
import { useMay } from "../team/roles";
import { useDraft } from "../things/drafts";
import type { EditedRequest, RequestDraft } from "./edited";
import { useSending, type Sending } from "./sending";

/** A request as the user has it now, whether or not its page is open. */
export interface Calling {
  draft: RequestDraft;
  environments: Environments;
  inUse: EnvironmentIds;
  sending: Sending;
  /** What a send would be called with. */
  call: SendOptions;
}

/** The edits that make up the `draft` of a call. Environments travel beside it. */
function draftOf(changes: Partial<EditedRequest>, without: Partial<EditedRequest> = {}) {
  const draft = { ...changes, workspaceEnvironmentId: undefined, projectEnvironmentId: undefined, ...without };
  return Object.values(draft).some((value) => value !== undefined) ? draft : undefined;
}

/** A capture, assertion or setting that is half typed would be refused, and none changes what is previewed. */
export const previewedOf = (changes: Partial<EditedRequest>) =>
  draftOf(changes, { captures: undefined, assertions: undefined, settings: undefined });

export function useCall(saved: SavedRequest): Calling {
  const draft = useDraft<SavedRequest, EditedRequest>(saved, updateRequest);
  const environments = useEnvironments(saved.workspaceId, saved.projectId);
  const inUse = environments.inUse(draft.value);
  const asked = useAsked(saved.projectId);
  const sending = useSending(saved.id);
  const edits = useMay("editor") ? draftOf(draft.changes) : undefined;
  return {
    draft,
    environments,
    inUse,
    sending,
    call: { ...inUse, ...asked, overrides: sending.overrides, draft: edits },
  };
}

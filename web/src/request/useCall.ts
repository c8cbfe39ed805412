import { useMemo } from "react";
import { updateRequest } from "../api/things";
import type { EnvironmentIds, SavedRequest, SendOptions } from "../api/types";
import { useSendFrom, type SendFrom } from "../connector/via";
import { useDraft } from "../drafts/useDraft";
import { slots } from "../environments/slots";
import { useEnvironments, type Environments } from "../environments/useEnvironments";
import { declaredInputs, type DeclaredInput } from "../inputs/declared";
import { givenOf, type Given } from "../inputs/given";
import { useAsked } from "../libraries/asked";
import { useIsLimited } from "../limits/own";
import type { EditedRequest, RequestDraft } from "./edited";
import { useSending, type Sending } from "./sending";

/** A request as the user has it now, whether or not its page is open. */
export interface Calling {
  draft: RequestDraft;
  environments: Environments;
  inUse: EnvironmentIds;
  sendFrom: SendFrom;
  sending: Sending;
  declared: DeclaredInput[];
  given: Given;
  /** What a send would be called with. */
  call: SendOptions;
}

/** The edits that make up the `draft` of a call. Environments travel beside it. */
export function draftForCall(changes: Partial<EditedRequest>) {
  const draft = { ...changes, workspaceEnvironmentId: undefined, projectEnvironmentId: undefined };
  return Object.values(draft).some((value) => value !== undefined) ? draft : undefined;
}

export function useCall(saved: SavedRequest): Calling {
  const draft = useDraft<SavedRequest, EditedRequest>(saved, updateRequest);
  const environments = useEnvironments(saved.workspaceId, saved.projectId);
  const inUse = environments.inUse(draft.value);
  const asked = useAsked(saved.projectId);
  const sendFrom = useSendFrom(saved);
  const sending = useSending(saved.id);
  // Limits may have come since an override was typed.
  const overrides = useIsLimited(saved.workspaceId) ? [] : sending.overrides;

  const { path, query, headers, body } = draft.value;
  const declared = useMemo(() => declaredInputs({ path, query, headers, body }), [path, query, headers, body]);
  const given = useMemo(() => givenOf(declared, sending.typedInputs), [declared, sending.typedInputs]);

  // A call that names an environment has made a choice, and is not told that the saved one was deleted.
  const chosenSlots = slots.filter((slot) => slot in environments.switched || slot in draft.changes);
  const chosen = Object.fromEntries(chosenSlots.map((slot) => [slot, inUse[slot]]));

  return {
    draft,
    environments,
    inUse,
    sendFrom,
    sending: { ...sending, overrides },
    declared,
    given,
    call: {
      ...chosen,
      ...asked,
      via: sendFrom.via,
      overrides,
      inputs: given.inputs,
      draft: draftForCall(draft.changes),
    },
  };
}

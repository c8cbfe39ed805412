import { useQuery, type UseQueryResult } from "@tanstack/react-query";
import { useEffect, useMemo } from "react";
import { previewQuery } from "../api/previews";
import { updateThing } from "../api/things";
import type { EnvironmentIds, Preview, SavedRequest, SendOptions } from "../api/types";
import { choose } from "../environments/current";
import { confirmWrite, protectedAmong, writes } from "../environments/protected";
import { useEnvironments, type Environments } from "../environments/useEnvironments";
import { useAsked } from "../libraries/asked";
import { useMay } from "../team/roles";
import { useDraft, type Draft } from "../things/drafts";
import { useDebounced } from "../ui/hooks";
import { send, useSending, type Sending } from "./sending";

/** All that the parts of a request's page share. Each of its tabs takes this as its props. */
export interface OpenRequest {
  /** With its unsaved edits. */
  request: SavedRequest;
  draft: Draft<SavedRequest>;
  environments: Environments;
  inUse: EnvironmentIds;
  preview: UseQueryResult<Preview>;
  sending: Sending;
  /** What a send would be called with now. */
  call: SendOptions;
  /** The names of the protected environments in use. */
  guarded: string[];
  send: () => void;
}

const PREVIEW_DELAY_MS = 120;

/** The edits that make up the `draft` of a call. Environments travel beside it. */
function draftOf(changes: Partial<SavedRequest>, without: Partial<SavedRequest> = {}) {
  const draft = { ...changes, workspaceEnvironmentId: undefined, projectEnvironmentId: undefined, ...without };
  return Object.values(draft).some((value) => value !== undefined) ? draft : undefined;
}

export function useOpenRequest(saved: SavedRequest): OpenRequest {
  const draft = useDraft(saved, updateThing);
  const { id, projectId, workspaceEnvironmentId, projectEnvironmentId } = saved;
  const environments = useEnvironments(saved.workspaceId, projectId);
  const inUse = environments.inUse(draft.value);
  const asked = useAsked(projectId);
  const sending = useSending(id);
  const guarded = protectedAmong(environments, inUse);
  const maySend = useMay("runner");
  const mayDraft = useMay("editor");

  // A capture, assertion or setting that is half typed would be refused, and none changes what is previewed.
  const previewed = useMemo(
    () =>
      mayDraft
        ? draftOf(draft.changes, { captures: undefined, assertions: undefined, settings: undefined })
        : undefined,
    [draft.changes, mayDraft],
  );
  // Send asks for the confirmation, so its absence is no problem to show beforehand.
  const preview = useQuery(
    previewQuery(id, {
      ...inUse,
      ...asked,
      confirm: true,
      overrides: sending.overrides,
      draft: useDebounced(previewed, PREVIEW_DELAY_MS),
    }),
  );

  useEffect(
    () => choose(projectId, { recent: { workspaceEnvironmentId, projectEnvironmentId } }),
    [projectId, workspaceEnvironmentId, projectEnvironmentId],
  );

  const call = {
    ...inUse,
    ...asked,
    overrides: sending.overrides,
    draft: mayDraft ? draftOf(draft.changes) : undefined,
  };

  async function sendNow(confirm: boolean) {
    const execution = await send(id, { ...call, confirm });
    // The server knows better: a script may change the method, or the environment was protected a moment ago.
    if (!confirm && execution?.error?.code === "confirmation_required") ask();
  }

  function ask() {
    const url = preview.data?.request.url ?? draft.value.url;
    confirmWrite(guarded, { method: draft.value.method, url }, () => void sendNow(true));
  }

  return {
    request: draft.value,
    draft,
    environments,
    inUse,
    preview,
    sending,
    call,
    guarded,
    send() {
      if (!maySend || sending.busy) return;
      if (guarded.length > 0 && writes(draft.value.method)) ask();
      else void sendNow(false);
    },
  };
}

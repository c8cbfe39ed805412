import { useQuery, type UseQueryResult } from "@tanstack/react-query";
import { useEffect, useMemo } from "react";
import { previewQuery } from "../api/previews";
import { updateThing } from "../api/things";
import type { EnvironmentIds, Preview, SavedRequest } from "../api/types";
import { choose } from "../environments/current";
import { useEnvironments, type Environments } from "../environments/useEnvironments";
import { useAsked } from "../libraries/asked";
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

  // A capture or a setting that is half typed would be refused, and neither changes what is previewed.
  const previewed = useMemo(
    () => draftOf(draft.changes, { captures: undefined, settings: undefined }),
    [draft.changes],
  );
  const preview = useQuery(
    previewQuery(id, {
      ...inUse,
      ...asked,
      overrides: sending.overrides,
      draft: useDebounced(previewed, PREVIEW_DELAY_MS),
    }),
  );

  useEffect(
    () => choose(projectId, { recent: { workspaceEnvironmentId, projectEnvironmentId } }),
    [projectId, workspaceEnvironmentId, projectEnvironmentId],
  );

  return {
    request: draft.value,
    draft,
    environments,
    inUse,
    preview,
    sending,
    send: () => void send(id, { ...inUse, ...asked, draft: draftOf(draft.changes) }),
  };
}

import { useQuery, type UseQueryResult } from "@tanstack/react-query";
import { useEffect, useMemo } from "react";
import { previewQuery } from "../api/previews";
import type { Preview, SavedRequest } from "../api/types";
import { choose } from "../environments/current";
import { confirmRefused, confirmWrite, protectedAmong, writes } from "../environments/protected";
import { useMay } from "../team/roles";
import { useDebounced } from "../ui/hooks";
import type { EditedRequest } from "./edited";
import { send } from "./sending";
import { previewedOf, useCall, type Calling } from "./useCall";

/** All that the parts of a request's page share. Each of its tabs takes this as its props. */
export interface OpenRequest extends Calling {
  /** With its unsaved edits. */
  request: EditedRequest;
  preview: UseQueryResult<Preview>;
  /** The names of the protected environments in use. */
  guarded: string[];
  send: () => void;
}

const PREVIEW_DELAY_MS = 120;

export function useOpenRequest(saved: SavedRequest): OpenRequest {
  const calling = useCall(saved);
  const { draft, environments, inUse, sending, call } = calling;
  const { id, projectId, workspaceEnvironmentId, projectEnvironmentId } = saved;
  const guarded = protectedAmong(environments, inUse);
  const maySend = useMay("runner");
  const mayDraft = useMay("editor");

  const previewed = useMemo(() => (mayDraft ? previewedOf(draft.changes) : undefined), [draft.changes, mayDraft]);
  // Send asks for the confirmation, so its absence is no problem to show beforehand.
  const preview = useQuery(
    previewQuery(id, { ...call, confirm: true, draft: useDebounced(previewed, PREVIEW_DELAY_MS) }),
  );

  useEffect(
    () => choose(projectId, { recent: { workspaceEnvironmentId, projectEnvironmentId } }),
    [projectId, workspaceEnvironmentId, projectEnvironmentId],
  );

  const sendConfirmed = () => void send(id, { ...call, confirm: true });

  async function sendUnconfirmed() {
    const execution = await send(id, { ...call, confirm: false });
    // The page cannot foresee a login's or a script's write, nor an environment that was protected a moment ago.
    if (execution?.error?.code === "confirmation_required") confirmRefused(guarded, execution, sendConfirmed);
  }

  function sendOrAsk() {
    if (!maySend || sending.busy) return;

    const { method } = draft.value;
    if (guarded.length > 0 && writes(method)) {
      const url = preview.data?.request.url ?? draft.value.url;
      confirmWrite(guarded, { method, url }, sendConfirmed);
    } else {
      void sendUnconfirmed();
    }
  }

  return { ...calling, request: draft.value, preview, guarded, send: sendOrAsk };
}

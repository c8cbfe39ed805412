import { useQuery } from "@tanstack/react-query";
import equal from "fast-deep-equal";
import { useEffect, useMemo } from "react";
import { isWriting } from "../api/cache";
import { previewQuery, type Choices, type PreviewSubject } from "../api/previews";
import { isScratch } from "../api/scratch";
import type { Inputs, Preview, RequestFields, SavedRequest, Warning } from "../api/types";
import { useConnectorWatch } from "../connector/useConnectorWatch";
import { choose } from "../environments/current";
import { deletedSelections, useDeletedProjectChoices, type DeletedChoice } from "../environments/deletedChoices";
import { protectedAmong } from "../environments/protected";
import type { Slot } from "../environments/slots";
import { markStale } from "../live/stale";
import { warningsOf } from "../preview/warnings";
import { askWhereToSave } from "../scratch/askWhereToSave";
import { useMay } from "../team/permissions";
import { useAncestors } from "../things/ancestors";
import { useDebounced } from "../ui/hooks";
import { isWebSocketUrl } from "../websocket/urls";
import { useOwnApproval, type OwnApproval } from "./approval";
import type { EditedRequest } from "./edited";
import { refuseToSend, sendOnceShown, sendShown, type Press } from "./sendShown";
import { useSecretsIn } from "./usedSecrets";
import { draftForCall, useCall, type Calling } from "./useCall";

/** All that the parts of a request's page share. Each of its tabs takes this as its props. */
export interface OpenRequest extends Calling {
  /** With its unsaved edits. */
  request: EditedRequest;
  /** What is chosen beside Send now. */
  choices: Choices;
  preview: { data?: Preview; error: Error | null };
  /** Those of the preview, and the page's own. */
  warnings: Warning[];
  /** There is no preview yet under the environments, tags, release and machine that are chosen now. */
  isPreviewAwaited: boolean;
  isWebSocket: boolean;
  /** The names of the protected environments in use. */
  protectedNames: string[];
  deletedChoices: DeletedChoice[];
  /** Where the request selects an environment that the user may not use, and they have chosen no other. */
  slotsOutsideLimits: Slot[];
  approval: OwnApproval;
  send: () => void;
}

const PREVIEW_DELAY_MS = 120;

function subjectOf(
  { call, draft, inUse }: Calling,
  edits: RequestFields | undefined,
  inputs: Inputs | undefined,
): PreviewSubject {
  return {
    // Send asks for the confirmation, so its absence is no problem to show beforehand.
    call: { ...call, confirm: true, draft: edits, inputs },
    saved: draft.saved,
    choices: { environments: inUse, tags: call.tags, releaseId: call.releaseId, via: call.via },
  };
}

export function useOpenRequest(saved: SavedRequest): OpenRequest {
  const calling = useCall(saved);
  const { draft, environments, inUse, sending, given, call } = calling;
  const { id, projectId, workspaceEnvironmentId, projectEnvironmentId } = saved;
  const ancestors = useAncestors(saved);
  const protectedNames = protectedAmong(environments, inUse);
  const maySend = useMay("runner");
  const mayEdit = useMay("editor");

  const edits = useMemo(() => draftForCall(draft.changes), [draft.changes]);
  const settledEdits = useDebounced(edits, PREVIEW_DELAY_MS);
  const settledInputs = useDebounced(given.inputs, PREVIEW_DELAY_MS);
  const subject = subjectOf(calling, edits, given.inputs);
  // Without edits there is no typing to wait for.
  const previewed = sending.awaited ?? subjectOf(calling, edits && settledEdits, given.inputs && settledInputs);
  const { data, error, isFetching } = useQuery(previewQuery(id, previewed));
  const shown = error ? undefined : data;
  const secrets = useSecretsIn(shown?.preview);
  const approval = useOwnApproval(sending.asked, shown?.preview);
  const slotsOutsideLimits = environments.slotsOutsideLimits(draft.value);
  useConnectorWatch(id, shown);

  const isOfOlderRevision = data !== undefined && data.subject.saved.revision < saved.revision;
  useEffect(() => {
    if (isOfOlderRevision) markStale({ queryKey: ["preview", id] });
  }, [isOfOlderRevision, id, saved.revision]);

  const deletedForProject = useDeletedProjectChoices(projectId, environments);
  const deletedChoicesIn = (preview: Preview | undefined) => [
    ...deletedForProject,
    ...deletedSelections({ draft, environments, mayEdit }, preview),
  ];

  useEffect(() => {
    if (!isScratch(id)) choose(projectId, { recent: { workspaceEnvironmentId, projectEnvironmentId } });
  }, [id, projectId, workspaceEnvironmentId, projectEnvironmentId]);

  const scripts = [...ancestors, draft.value].flatMap((each) => ("scripts" in each ? each.scripts.pre : []));
  const warnings = warningsOf(data?.preview.warnings ?? [], {
    url: draft.value.url,
    scripts,
    isScratch: isScratch(id),
  });

  function send() {
    if (!maySend || sending.busy || sending.awaited) return;
    if (draft.obstacle) return refuseToSend(id, draft.obstacle);
    if (given.bodyProblem) return refuseToSend(id, given.bodyProblem);
    if (slotsOutsideLimits.length > 0) return refuseToSend(id, "Choose an environment that your limits allow.");

    const press: Press = {
      requestId: id,
      call,
      subject,
      isBeforeFirstPreview: !data && !error,
      sources: isScratch(id) ? ancestors : [...ancestors, saved],
      secrets,
      protectedNames,
      deletedChoicesIn,
      approved: approval.status === "approved" ? sending.asked : undefined,
    };
    const isCurrent = shown && equal(shown.subject, subject) && !isFetching && !isWriting();
    if (isCurrent) sendShown(press, shown);
    else void sendOnceShown(press, shown);
  }

  return {
    ...calling,
    draft: isScratch(id) ? { ...draft, save: () => askWhereToSave(draft) } : draft,
    request: draft.value,
    choices: subject.choices,
    preview: { data: data?.preview, error },
    warnings,
    isPreviewAwaited: !error && !equal(data?.subject.choices, subject.choices),
    isWebSocket: isWebSocketUrl(draft.value.url) || Boolean(data?.preview.websocket),
    protectedNames,
    deletedChoices: deletedChoicesIn(shown?.preview),
    slotsOutsideLimits,
    approval,
    send,
  };
}

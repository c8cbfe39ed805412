import { useQuery } from "@tanstack/react-query";
import equal from "fast-deep-equal";
import { navigate } from "wouter/use-browser-location";
import { previewQuery, type PreviewSubject } from "../api/previews";
import type { Execution, Inputs, Override, SavedRequest, SendOptions, Via } from "../api/types";
import { useSendFrom } from "../connector/via";
import { draftOf, putDraft } from "../drafts/store";
import { protectedAmong } from "../environments/protected";
import { environmentIdsOf } from "../environments/slots";
import { useEnvironments } from "../environments/useEnvironments";
import type { TypedInputs } from "../inputs/given";
import { useOwnApproval } from "../request/approval";
import type { EditedRequest } from "../request/edited";
import { sendingOf, updateSending, useSending } from "../request/sending";
import { sendShown, type Press } from "../request/sendShown";
import { useSecretsIn } from "../request/usedSecrets";
import { useMe } from "../session/useMe";
import { useAncestors } from "../things/ancestors";
import { linkTo } from "../things/kinds";
import { useDebounced } from "../ui/hooks";
import type { Repeat } from "./repeat";

const PREVIEW_DELAY_MS = 150;

/** What the dialog's fields hold. */
interface Entered {
  overrides: Override[];
  typedInputs: TypedInputs;
  /** `typedInputs`, as a call takes them. */
  inputs?: Inputs;
}

/** Only its sender can send from the same machine again. */
function useVia(execution: Execution, request: SavedRequest): Via {
  const isOwn = useMe()?.name === execution.actor;
  const { mayChoose } = useSendFrom(request);
  return execution.via === "me" && isOwn && mayChoose ? "me" : "server";
}

/** The request's own page follows the send, and shows its response. What was typed there stays. */
function openPageOf({ request, edits }: Repeat, typedInputs: TypedInputs) {
  const hasOwnInputs = Object.values(sendingOf(request.id).typedInputs).some(Boolean);
  if (!hasOwnInputs) updateSending(request.id, { typedInputs });

  if (edits && !draftOf(request.id)) {
    putDraft<SavedRequest, EditedRequest>({ saved: request, base: request, changes: edits });
  }
  if (location.pathname !== linkTo(request)) navigate(linkTo(request));
}

/** A preview of `repeat` under the choices of `execution`, and the way to send exactly that. */
export function useSendAgain(execution: Execution, repeat: Repeat, { overrides, typedInputs, inputs }: Entered) {
  const { request, edits } = repeat;
  const environments = useEnvironments(request.workspaceId, request.projectId);
  const ancestors = useAncestors(request);
  const sending = useSending(request.id);
  const via = useVia(execution, request);

  const inUse = environmentIdsOf(execution);
  const { tags, releaseId } = execution;
  const call: SendOptions = { ...inUse, tags, releaseId, via, overrides, inputs, draft: edits };

  const settledOverrides = useDebounced(overrides, PREVIEW_DELAY_MS);
  const settledInputs = useDebounced(inputs, PREVIEW_DELAY_MS);
  const subject: PreviewSubject = {
    // Send asks for the confirmation, so its absence is no problem to show beforehand.
    call: { ...call, overrides: settledOverrides, inputs: settledInputs, confirm: true },
    saved: request,
    choices: { environments: inUse, tags, releaseId, via },
  };
  const { data, error } = useQuery(previewQuery(request.id, subject));
  const shown = error ? undefined : data;
  const secrets = useSecretsIn(shown?.preview);
  const approval = useOwnApproval(sending.asked, shown?.preview);
  const protectedNames = protectedAmong(environments, inUse);

  function send() {
    const press: Press = {
      requestId: request.id,
      call,
      subject,
      isBeforeFirstPreview: false,
      sources: edits ? ancestors : [...ancestors, request],
      secrets,
      protectedNames,
      // The call names its environments and release, so the server refuses it if one is gone.
      deletedChoicesIn: () => [],
      approved: approval.status === "approved" ? sending.asked : undefined,
      onStart: () => openPageOf(repeat, typedInputs),
    };
    if (shown) sendShown(press, shown);
  }

  return {
    environments,
    protectedNames,
    via,
    preview: shown?.preview,
    error,
    isPreviewCurrent: equal(shown?.subject.call.overrides, overrides) && equal(shown?.subject.call.inputs, inputs),
    isBusy: sending.busy || sending.awaited !== undefined,
    isApproved: approval.letsShownPass,
    send,
  };
}

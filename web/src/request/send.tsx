/** Starts and cancels a request's send, and puts its result on the page. */

import type { Choices } from "../api/previews";
import { isScratch } from "../api/scratch";
import type { Execution } from "../api/types";
import { cancelProgress } from "../progress/cancel";
import { follow, timeoutOf, type Send } from "../progress/follow";
import { setProgress, updateProgress } from "../progress/store";
import { TooManyDialog } from "../progress/TooManyDialog";
import { rememberExecution } from "../scratch/lastResponse";
import { openDialog } from "../ui/dialogs";
import { toast } from "../ui/toasts";
import { settleOutbox } from "../websocket/outbox";
import { isApprovalRequired } from "./approval";
import { forgetOldResponses, sendingOf, updateSending, type Started } from "./sending";

const WITHDRAWN = "Cancelled. Nothing was sent.";

/** The approval that the request waits for after `execution`. */
function askedAfter({ request, call }: Send, { approvalId, error }: Execution) {
  if (!approvalId) return sendingOf(request.id).asked;

  const wasSentWithIt = approvalId === call.approvalId;
  const waits = error && isApprovalRequired(error) && !wasSentWithIt;
  return waits ? { approvalId, fingerprint: call.expect } : undefined;
}

function keepResult(send: Send, execution: Execution) {
  const { id } = send.request;
  // A blocked request was not sent, so its overrides still wait for the next send.
  const spent = execution.outcome === "blocked" ? [] : (send.call.overrides ?? []);
  const overrides = sendingOf(id).overrides.filter((each) => !spent.includes(each));
  updateSending(id, { execution, overrides, asked: askedAfter(send, execution) });
  if (isScratch(id)) rememberExecution(id, execution.id);
  settleOutbox(id, execution);
  forgetOldResponses(id);
}

async function sendAndShow(send: Send) {
  const { id } = send.request;
  const ending = await follow(send);

  switch (ending.kind) {
    case "finished":
    case "recovered":
      keepResult(send, ending.execution);
      updateSending(id, { wasRecovered: ending.kind === "recovered" });
      setProgress(id, undefined);
      return ending.execution;
    case "withdrawn":
      toast(WITHDRAWN);
      setProgress(id, undefined);
      return undefined;
    case "tooMany":
      openDialog(<TooManyDialog />);
      setProgress(id, undefined);
      return undefined;
    case "unknown":
      updateProgress(id, { connection: "givenUp" });
      return undefined;
  }
}

/** Gives the execution, if there is one. It does nothing while another send of this request is under way. */
export async function startSend(send: Send, choices: Choices) {
  const { id } = send.request;
  if (sendingOf(id).busy) return undefined;

  const started: Started = { choices, preview: send.preview, timeoutMs: timeoutOf(send) };
  updateSending(id, { busy: true, started, error: undefined, resultTab: "response", progressTab: undefined });
  try {
    return await sendAndShow(send);
  } catch (error) {
    setProgress(id, undefined);
    throw error;
  } finally {
    updateSending(id, { busy: false });
  }
}

export function cancelSend(requestId: string) {
  if (!sendingOf(requestId).awaited) return void cancelProgress(requestId);

  updateSending(requestId, { awaited: undefined });
  toast(WITHDRAWN);
}

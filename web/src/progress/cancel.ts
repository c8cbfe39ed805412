import { ApiError } from "../api/client";
import { cancelExecution } from "../api/executions";
import { toastFailure } from "../ui/toasts";
import { allProgress, isUnderWay, progressOf, updateProgress } from "./store";

const hasEndedAlready = (error: unknown) => error instanceof ApiError && [404, 409].includes(error.status);

/** Asks the server to end a request's send. If that has no id yet, this is called again once it has one. */
export async function cancelProgress(requestId: string) {
  const progress = progressOf(requestId);
  if (!isUnderWay(progress)) return;

  updateProgress(requestId, { isCancelled: true });
  if (!progress?.executionId) return;

  try {
    await cancelExecution(progress.executionId);
  } catch (error) {
    // The search for a lost send ends by itself after a cancel.
    const current = progressOf(requestId);
    const isStillFollowed = current?.executionId === progress.executionId && current.connection === "open";
    if (!isStillFollowed || hasEndedAlready(error)) return;

    updateProgress(requestId, { isCancelled: false });
    toastFailure(`It was not cancelled. ${(error as Error).message}`);
  }
}

export async function cancelAllProgress() {
  await Promise.all(allProgress().map(({ request }) => cancelProgress(request.id)));
}

/** What becomes of this tab's sends when its page is reloaded or closed. */

import { cancelExecutionOnLeaving } from "../api/executions";
import { allProgress, isRunningStream, isUnderWay } from "./store";

function askIfSending(event: BeforeUnloadEvent) {
  const isSending = allProgress().some((progress) => isUnderWay(progress) && !progress.isCancelled);
  if (isSending) event.preventDefault();
}

/** A plain send goes on and is stored, since cutting it off would lose the answer to a write. */
function cancelStreams() {
  for (const { executionId } of allProgress().filter(isRunningStream)) {
    if (executionId) cancelExecutionOnLeaving(executionId);
  }
}

/** Call it once. */
export function guardSends() {
  window.addEventListener("beforeunload", askIfSending);
  window.addEventListener("pagehide", cancelStreams);
}

/** For a page that must go whatever the user would answer, as after a sign-out. */
export function stopAskingAboutSends() {
  window.removeEventListener("beforeunload", askIfSending);
}

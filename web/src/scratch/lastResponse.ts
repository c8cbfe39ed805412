/** History does not know one scratch request from another, so the browser remembers each one's last execution. */

import { useEffect } from "react";
import { readExecution } from "../api/executions";
import { forgetOldResponses, sendingOf, updateSending } from "../request/sending";
import { browserStorage } from "../ui/storage";

const PREFIX = "hushpost.scratchExecution/";

export function rememberExecution(scratchId: string, executionId: string) {
  browserStorage.setItem(PREFIX + scratchId, executionId);
}

export function forgetExecution(scratchId: string) {
  browserStorage.removeItem(PREFIX + scratchId);
}

export function forgetAllExecutions() {
  for (const key of browserStorage.keys()) {
    if (key.startsWith(PREFIX)) browserStorage.removeItem(key);
  }
}

function hasResult(scratchId: string) {
  const { execution, busy, error } = sendingOf(scratchId);
  return Boolean(execution || busy || error);
}

async function bringBack(scratchId: string) {
  const executionId = browserStorage.getItem(PREFIX + scratchId);
  if (!executionId || hasResult(scratchId)) return;

  // It may have been deleted from history.
  const execution = await readExecution(executionId).catch(() => undefined);
  if (!execution || hasResult(scratchId)) return;

  updateSending(scratchId, { execution });
  forgetOldResponses(scratchId);
}

export function useLastScratchResponse(scratchId: string) {
  useEffect(() => void bringBack(scratchId), [scratchId]);
}

/** History does not know one scratch request from another, so the browser remembers each one's last execution. */

import { browserStorage } from "../ui/storage";

const PREFIX = "hushpost.scratchExecution/";

export function rememberExecution(scratchId: string, executionId: string) {
  browserStorage.setItem(PREFIX + scratchId, executionId);
}

export const rememberedExecution = (scratchId: string) => browserStorage.getItem(PREFIX + scratchId);

export function forgetExecution(scratchId: string) {
  browserStorage.removeItem(PREFIX + scratchId);
}

export function forgetAllExecutions() {
  for (const key of browserStorage.keys()) {
    if (key.startsWith(PREFIX)) browserStorage.removeItem(key);
  }
}

import { readExecution } from "../api/executions";
import { progressOf } from "./store";

const PAUSE_MS = 1_000;
/** How long the server may take to end an execution and store it. */
const GRACE_MS = 3_000;

const pause = () => new Promise((resolve) => setTimeout(resolve, PAUSE_MS));

/** Waits for an execution to appear in history. One that nobody follows goes on for at most its timeout. */
export async function recoverExecution(requestId: string, executionId: string, timeoutMs: number) {
  let deadline = performance.now() + timeoutMs + GRACE_MS;

  for (;;) {
    const isLastLook = performance.now() > deadline;
    const execution = await readExecution(executionId).catch(() => undefined);
    if (execution || isLastLook) return execution;

    await pause();
    const progress = progressOf(requestId);
    if (!progress) return undefined;
    if (progress.isCancelled) deadline = Math.min(deadline, performance.now() + GRACE_MS);
  }
}

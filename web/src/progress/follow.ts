/** Makes one send, and keeps its progress current until it has ended. */

import { refresh, writesSettled } from "../api/cache";
import { execute, type ExecutionListener } from "../api/execute";
import type { Execution, Message, Preview, Role, SavedRequest, SendOptions } from "../api/types";
import { toastFailure } from "../ui/toasts";
import { closeOutbox, noteRefused, noteWentOut, openOutbox } from "../websocket/outbox";
import { cancelProgress } from "./cancel";
import { cancelStreamIfDeleted } from "./deleted";
import { holdingConnection, isConnectionFree } from "./limit";
import { recoverExecution } from "./recover";
import { currentRoleIn, wasEndedByNewRole } from "./role";
import { progressOf, setProgress, updateProgress } from "./store";

export interface Send {
  request: SavedRequest;
  /** No call goes out without the fingerprint of a preview. */
  call: SendOptions & { expect: string };
  preview: Preview;
}

export const timeoutOf = ({ request, call }: Send) => call.draft?.settings?.timeoutMs ?? request.settings.timeoutMs;

export type Ending =
  | { kind: "finished" | "recovered"; execution: Execution }
  /** Nothing left the page. */
  | { kind: "withdrawn" | "tooMany" }
  /** The page does not know what became of it. */
  | { kind: "unknown" };

/** A stream may bring thousands of messages a second, so the page takes them once a frame. */
function batchMessages(requestId: string) {
  let batch: Message[] = [];
  let frame = 0;

  function flush() {
    cancelAnimationFrame(frame);
    updateProgress(requestId, { messages: progressOf(requestId)?.messages.concat(batch) });
    batch = [];
  }

  function add(message: Message) {
    if (batch.length === 0) frame = requestAnimationFrame(flush);
    batch.push(message);
  }

  return { add, flush };
}

async function followEvents({ request: { id }, call, preview }: Send, signal: AbortSignal) {
  const messages = batchMessages(id);
  const listener: ExecutionListener = {
    started(executionId) {
      updateProgress(id, { executionId });
      if (progressOf(id)?.isCancelled) void cancelProgress(id);
    },
    head(head) {
      updateProgress(id, { head });
      // The request may have been deleted before it was known to be a stream.
      if (head.stream) void cancelStreamIfDeleted(id);
    },
    message(message) {
      messages.add(message);
      if (message.direction === "out") noteWentOut(id);
    },
    unsent: ({ message }) => noteRefused(id, message),
  };

  openOutbox(id, preview.request.messages?.length ?? 0);
  try {
    return await execute(id, call, listener, signal);
  } finally {
    messages.flush();
    closeOutbox(id);
  }
}

async function recover(send: Send, roleAtStart: Role | undefined): Promise<Ending> {
  const { request } = send;
  const executionId = progressOf(request.id)?.executionId;

  updateProgress(request.id, { connection: "lost" });
  const execution = executionId && (await recoverExecution(request.id, executionId, timeoutOf(send)));
  if (!execution) return { kind: "unknown" };

  if (await wasEndedByNewRole(execution, request.workspaceId, roleAtStart)) {
    toastFailure(`Your role in this workspace has changed, so the server ended “${request.name}”.`);
    return { kind: "finished", execution };
  }
  return { kind: "recovered", execution };
}

async function sendAndFollow(send: Send, signal: AbortSignal): Promise<Ending> {
  await writesSettled();
  if (!(await isConnectionFree())) return { kind: "tooMany" };
  if (progressOf(send.request.id)?.isCancelled) return { kind: "withdrawn" };

  const roleAtStart = currentRoleIn(send.request.workspaceId);
  const execution = await holdingConnection(() => followEvents(send, signal));
  const ending: Ending = execution ? { kind: "finished", execution } : await recover(send, roleAtStart);
  void refresh("history", "outputs", "cookies", "preview");
  return ending;
}

/** The progress is still there when this ends, so that the caller can replace it with the result in one step. */
export async function follow(send: Send): Promise<Ending> {
  const following = new AbortController();
  setProgress(send.request.id, {
    request: send.request,
    isWebSocket: send.preview.websocket,
    startedAt: performance.now(),
    messages: [],
    isCancelled: false,
    connection: "open",
    following,
  });

  const ending = await sendAndFollow(send, following.signal);
  return following.signal.aborted ? { kind: "unknown" } : ending;
}

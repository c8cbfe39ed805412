/** A deleted request has no page with a Cancel button, so its stream is ended for it. A plain send ends by itself. */

import { hasStatus } from "../api/client";
import { storedIdOf } from "../api/scratch";
import { readThing } from "../api/things";
import { toast } from "../ui/toasts";
import { cancelProgress } from "./cancel";
import { allProgress, isRunningStream, progressOf } from "./store";

async function isDeleted(requestId: string) {
  try {
    await readThing(storedIdOf(requestId));
    return false;
  } catch (error) {
    return hasStatus(error, 404);
  }
}

export async function cancelStreamIfDeleted(requestId: string) {
  if (!(await isDeleted(requestId))) return;

  const progress = progressOf(requestId);
  if (!progress || progress.isCancelled || !isRunningStream(progress)) return;

  toast(`“${progress.request.name}” is gone, so its connection is being closed`);
  await cancelProgress(requestId);
}

/** The server is asked about each, since a request also goes with the folder or project that holds it. */
export function cancelDeletedStreams() {
  const streams = allProgress().filter(isRunningStream);
  for (const { request } of streams) void cancelStreamIfDeleted(request.id);
}

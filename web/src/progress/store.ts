/** What is known of each send that is under way. It changes with every frame of a stream, so it has its own store. */

import { create } from "zustand";
import type { Message, ResponseHead, SavedRequest } from "../api/types";

export interface Progress {
  request: SavedRequest;
  isWebSocket: boolean;
  /** By this page's clock. */
  startedAt: number;
  /** Known from the server's first event. */
  executionId?: string;
  head?: ResponseHead;
  messages: Message[];
  isCancelled: boolean;
  /**
   * - `open`: its events are followed.
   * - `lost`: they ended early, and the page looks for the execution in history.
   * - `givenUp`: it was not found there. What had arrived stays until the next send.
   */
  connection: "open" | "lost" | "givenUp";
  /** Stops following it. The execution itself goes on. */
  following: AbortController;
}

/** By request. */
export const useProgressStore = create<Record<string, Progress | undefined>>(() => ({}));

export const useProgress = (requestId: string) => useProgressStore((all) => all[requestId]);

export const progressOf = (requestId: string) => useProgressStore.getState()[requestId];

export const allProgress = () => Object.values(useProgressStore.getState()).filter((each) => each !== undefined);

export const isUnderWay = (progress: Progress | undefined) =>
  progress !== undefined && progress.connection !== "givenUp";

/** A stream or a WebSocket may have no end of its own, unlike a plain send. */
export const isRunningStream = (progress: Progress) =>
  isUnderWay(progress) && (progress.isWebSocket || Boolean(progress.head?.stream));

export const isOpenWebSocket = (progress: Progress | undefined) =>
  progress?.head?.stream === "websocket" && progress.connection === "open" && !progress.isCancelled;

export const useIsUnderWay = (requestId: string) => useProgressStore((all) => isUnderWay(all[requestId]));

export const useIsOpenWebSocket = (requestId: string) => useProgressStore((all) => isOpenWebSocket(all[requestId]));

export function setProgress(requestId: string, progress: Progress | undefined) {
  useProgressStore.setState({ [requestId]: progress });
}

export function updateProgress(requestId: string, part: Partial<Progress>) {
  const progress = progressOf(requestId);
  if (progress) setProgress(requestId, { ...progress, ...part });
}

/** Stops following the sends of the requests that `isGone` picks, and drops what has arrived of them. */
export function forgetProgress(isGone: (request: SavedRequest) => boolean) {
  for (const { request, following } of allProgress()) {
    if (!isGone(request)) continue;
    following.abort();
    setProgress(request.id, undefined);
  }
}

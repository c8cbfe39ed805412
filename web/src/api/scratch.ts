/**
 * A scratch request is not stored on the server, so a call about it goes to the project or folder that it stands in.
 * Its id names that scope, which lets any code that has a request's id reach the right route.
 */

import { at } from "./client";
import type { SendOptions } from "./types";

export const SCRATCH_NAME = "Scratch request";

const SCRATCH_ID = /^([\da-f-]{36})_[\da-z]+$/;

export function newScratchId(scopeId: string) {
  // `crypto.randomUUID` exists only over HTTPS and on loopback.
  const random = [...crypto.getRandomValues(new Uint32Array(2))].map((number) => number.toString(36));
  return `${scopeId}_${random.join("")}`;
}

export const isScratch = (requestId: string) => SCRATCH_ID.test(requestId);

/** What the server knows a request by: its own id, or for a scratch request that of its project or folder. */
export const storedIdOf = (requestId: string) => SCRATCH_ID.exec(requestId)?.[1] ?? requestId;

function scratchDraft(edits: SendOptions["draft"]) {
  // The page leaves "browser" out of settings, as a saved request does. A new one that names no method gets "get".
  const settings = edits?.settings && { redirectMethod: "browser" as const, ...edits.settings };
  return { name: SCRATCH_NAME, ...edits, settings };
}

/** Where a call about a request goes, and its options: `/api/v1/${collection}/{id}/…`. */
export function routeOfCall(requestId: string, call: SendOptions) {
  if (!isScratch(requestId)) return { collection: "requests" as const, options: { ...at(requestId), body: call } };

  const body: SendOptions = { ...call, draft: scratchDraft(call.draft), private: true };
  return { collection: "scopes" as const, options: { ...at(storedIdOf(requestId)), body } };
}

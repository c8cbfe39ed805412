/**
 * The messages on their way out through a WebSocket. The server answers each with an `out` message or an `unsent`
 * event. Neither holds the text as it was typed, so answers are matched to messages by their order.
 */

import { postMessage } from "../api/executions";
import { progressOf } from "../progress/store";
import { giveBack } from "./composed";

interface Outgoing {
  text: string;
}

interface Outbox {
  /** The request's saved messages go out first. This many of them are still to come. */
  savedToCome: number;
  unanswered: Outgoing[];
  /** One post waits for the one before, so that messages keep their order. */
  lastPost: Promise<void>;
}

const ENDED = "The connection ended before this message was seen to go out.";

/** By request. */
const outboxes = new Map<string, Outbox>();

export function openOutbox(requestId: string, savedToCome: number) {
  outboxes.set(requestId, { savedToCome, unanswered: [], lastPost: Promise.resolve() });
}

export function closeOutbox(requestId: string) {
  const unanswered = outboxes.get(requestId)?.unanswered.splice(0) ?? [];
  for (const { text } of unanswered) giveBack(requestId, text, ENDED);
  outboxes.delete(requestId);
}

export function noteWentOut(requestId: string) {
  const outbox = outboxes.get(requestId);
  if (!outbox) return;

  if (outbox.savedToCome > 0) outbox.savedToCome -= 1;
  else outbox.unanswered.shift();
}

export function noteRefused(requestId: string, reason: string) {
  const refused = outboxes.get(requestId)?.unanswered.shift();
  giveBack(requestId, refused?.text ?? "", reason);
}

export function sendMessage(requestId: string, text: string) {
  const outbox = outboxes.get(requestId);
  const executionId = progressOf(requestId)?.executionId;
  if (!outbox || !executionId) return giveBack(requestId, text, ENDED);

  const { unanswered } = outbox;
  const outgoing: Outgoing = { text };
  unanswered.push(outgoing);

  function failed(error: Error) {
    if (!unanswered.includes(outgoing)) return;
    unanswered.splice(unanswered.indexOf(outgoing), 1);
    giveBack(requestId, text, error.message);
  }

  outbox.lastPost = outbox.lastPost.then(async () => {
    if (unanswered.includes(outgoing)) await postMessage(executionId, text).catch(failed);
  });
}

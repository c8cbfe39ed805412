/**
 * The messages on their way out through a WebSocket. The server answers each with an `out` message or an `unsent`
 * event. Neither holds the text as it was typed, so answers are matched to messages by their order.
 *
 * A message whose answer never reaches the page is in doubt, until the stored execution tells what became of it.
 */

import { ApiError } from "../api/client";
import { postMessage } from "../api/executions";
import type { Execution } from "../api/types";
import { progressOf } from "../progress/store";
import { capitalized } from "../ui/format";
import { addMishap, dropMishap, dropOldMishaps, giveBack, isMishapShown, type Mishap } from "./composed";

interface Outgoing {
  text: string;
  hasLeftPage: boolean;
}

interface Doubt extends Mishap {
  text: string;
}

interface Outbox {
  isOpen: boolean;
  /** The request's saved messages go out first. There are this many. */
  saved: number;
  /** How many of those that went out are accounted for, the saved ones among them. */
  seenOut: number;
  unanswered: Outgoing[];
  doubts: Doubt[];
  /** One post waits for the one before, so that messages keep their order. */
  lastPost: Promise<void>;
}

const ENDED = "The connection ended before it went out.";
const UNANSWERED = "The hushpost server did not answer, so the host may have it already.";

/** By request. */
const outboxes = new Map<string, Outbox>();

export function openOutbox(requestId: string, saved: number) {
  dropOldMishaps(requestId);
  outboxes.set(requestId, { isOpen: true, saved, seenOut: 0, unanswered: [], doubts: [], lastPost: Promise.resolve() });
}

/** The text does not go back into the field, where one Enter would send it a second time. */
function putInDoubt(requestId: string, outbox: Outbox, text: string) {
  const doubt: Doubt = { mayBeSent: true, reason: UNANSWERED, text };
  outbox.doubts.push(doubt);
  addMishap(requestId, doubt);
}

export function closeOutbox(requestId: string) {
  const outbox = outboxes.get(requestId);
  if (!outbox) return;

  outbox.isOpen = false;
  for (const { text, hasLeftPage } of outbox.unanswered.splice(0)) {
    if (hasLeftPage) putInDoubt(requestId, outbox, text);
    else giveBack(requestId, text, ENDED);
  }
}

/** Ends the doubts that the stored list of messages can end. */
export function settleOutbox(requestId: string, { response }: Execution) {
  const outbox = outboxes.get(requestId);
  outboxes.delete(requestId);
  if (!outbox || !response) return;

  const wentOut = (response.messages ?? []).filter(({ direction }) => direction === "out");
  const unseen = wentOut.slice(Math.max(outbox.saved, outbox.seenOut));
  const shownDoubts = outbox.doubts.filter((doubt) => isMishapShown(requestId, doubt));

  // If only some went out, the list cannot tell which: its texts are filled in and masked.
  const allWentOut = unseen.length >= outbox.doubts.length;
  const noneWentOut = unseen.length === 0;
  for (const doubt of shownDoubts) {
    if (allWentOut || noneWentOut) dropMishap(requestId, doubt);
    if (noneWentOut) giveBack(requestId, doubt.text, ENDED);
  }
}

export function noteWentOut(requestId: string) {
  const outbox = outboxes.get(requestId);
  if (!outbox) return;

  if (outbox.seenOut < outbox.saved) {
    outbox.seenOut += 1;
  } else if (outbox.unanswered.length > 0) {
    outbox.unanswered.shift();
    outbox.seenOut += 1;
  } else if (outbox.doubts.length === 1) {
    for (const doubt of outbox.doubts.splice(0)) dropMishap(requestId, doubt);
    outbox.seenOut += 1;
  }
}

/** The server's sentence starts with what the notice's title says already. */
function reasonIn(refusal: string) {
  return capitalized(refusal.replace(/^A message was not sent[.:] /, ""));
}

export function noteRefused(requestId: string, refusal: string) {
  const refused = outboxes.get(requestId)?.unanswered.shift();
  giveBack(requestId, refused?.text ?? "", reasonIn(refusal));
}

/** A 5xx may come from a proxy that has passed the message on. */
const isRefusal = (error: Error) => error instanceof ApiError && error.status < 500;

async function post(requestId: string, executionId: string, outbox: Outbox, outgoing: Outgoing) {
  const { unanswered } = outbox;
  if (!unanswered.includes(outgoing)) return;

  function failed(error: Error) {
    if (!unanswered.includes(outgoing)) return;
    unanswered.splice(unanswered.indexOf(outgoing), 1);

    if (isRefusal(error)) giveBack(requestId, outgoing.text, error.message);
    else putInDoubt(requestId, outbox, outgoing.text);
  }

  outgoing.hasLeftPage = true;
  await postMessage(executionId, outgoing.text).catch(failed);
}

export function sendMessage(requestId: string, text: string) {
  const outbox = outboxes.get(requestId);
  const executionId = progressOf(requestId)?.executionId;
  if (!outbox?.isOpen || !executionId) return giveBack(requestId, text, ENDED);

  const outgoing: Outgoing = { text, hasLeftPage: false };
  outbox.unanswered.push(outgoing);
  outbox.lastPost = outbox.lastPost.then(() => post(requestId, executionId, outbox, outgoing));
}

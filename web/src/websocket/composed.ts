/** What a request's composer holds. It lasts as long as the page, and is never put in the browser's storage. */

import { create } from "zustand";

/** A message that was not seen to go out. */
export interface Mishap {
  /** Nobody refused it, so the host may have it. */
  mayBeSent: boolean;
  reason: string;
  /** The message's text, unless it has gone back into the field. */
  text?: string;
}

export interface Composed {
  text: string;
  lastSent?: string;
  mishaps: Mishap[];
}

const EMPTY: Composed = { text: "", mishaps: [] };

const useStore = create<Record<string, Composed | undefined>>(() => ({}));
const composedOf = (requestId: string) => useStore.getState()[requestId] ?? EMPTY;

export const useComposed = (requestId: string) => useStore((all) => all[requestId]) ?? EMPTY;

export function updateComposed(requestId: string, part: Partial<Composed>) {
  useStore.setState({ [requestId]: { ...composedOf(requestId), ...part } });
}

export function addMishap(requestId: string, mishap: Mishap) {
  updateComposed(requestId, { mishaps: [...composedOf(requestId).mishaps, mishap] });
}

export function dropMishap(requestId: string, mishap: Mishap) {
  updateComposed(requestId, { mishaps: composedOf(requestId).mishaps.filter((each) => each !== mishap) });
}

export const isMishapShown = (requestId: string, mishap: Mishap) => composedOf(requestId).mishaps.includes(mishap);

/** Those that hold a text stay, since it may be the only copy. */
export function dropOldMishaps(requestId: string) {
  updateComposed(requestId, { mishaps: composedOf(requestId).mishaps.filter(({ text }) => text) });
}

/** Empties the field for the next message, and gives what it held. */
export function takeComposed(requestId: string) {
  const { text } = composedOf(requestId);
  updateComposed(requestId, { text: "", lastSent: text });
  dropOldMishaps(requestId);
  return text;
}

/** A refused text goes back into the field. If something else has been typed there, it stays beside its reason. */
export function giveBack(requestId: string, text: string, reason: string) {
  if (composedOf(requestId).text === "") {
    updateComposed(requestId, { text });
    addMishap(requestId, { mayBeSent: false, reason });
  } else {
    addMishap(requestId, { mayBeSent: false, reason, text });
  }
}

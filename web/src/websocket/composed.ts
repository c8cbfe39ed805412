/** What a request's composer holds. It lasts as long as the page, and is never put in the browser's storage. */

import { create } from "zustand";

export interface Refusal {
  reason: string;
  /** The refused text, unless it has gone back into the field. */
  text?: string;
}

export interface Composed {
  text: string;
  lastSent?: string;
  refusals: Refusal[];
}

const EMPTY: Composed = { text: "", refusals: [] };

const useStore = create<Record<string, Composed | undefined>>(() => ({}));
const composedOf = (requestId: string) => useStore.getState()[requestId] ?? EMPTY;

export const useComposed = (requestId: string) => useStore((all) => all[requestId]) ?? EMPTY;

export function updateComposed(requestId: string, part: Partial<Composed>) {
  useStore.setState({ [requestId]: { ...composedOf(requestId), ...part } });
}

/** Empties the field for the next message, and gives what it held. */
export function takeComposed(requestId: string) {
  const { text, refusals } = composedOf(requestId);
  const holdingText = refusals.filter((refusal) => refusal.text !== undefined);
  updateComposed(requestId, { text: "", lastSent: text, refusals: holdingText });
  return text;
}

/** A refused text goes back into the field. If something else has been typed there, it stays beside its reason. */
export function giveBack(requestId: string, text: string, reason: string) {
  const composed = composedOf(requestId);
  if (composed.text === "") {
    updateComposed(requestId, { text, refusals: [...composed.refusals, { reason }] });
  } else {
    updateComposed(requestId, { refusals: [...composed.refusals, { reason, text }] });
  }
}

import { create } from "zustand";
import type { Choices, PreviewSubject } from "../api/previews";
import type { Execution, Override, Preview } from "../api/types";
import type { TypedInputs } from "../inputs/given";

/** What a send began with. It keeps this to its end, whatever is chosen or edited meanwhile. */
export interface Started {
  choices: Choices;
  preview: Preview;
  timeoutMs: number;
}

/** An approval that a send has asked for, with the fingerprint of the preview that it is good for. */
export interface AskedApproval {
  approvalId: string;
  fingerprint: string;
}

/** What belongs to one request while the page is open. None of it is saved, in the browser's storage either. */
export interface Sending {
  overrides: Override[];
  typedInputs: TypedInputs;
  asked?: AskedApproval;
  /** Send was pressed for this, and waits for its preview. */
  awaited?: PreviewSubject;
  busy: boolean;
  /** Of the latest send. */
  started?: Started;
  execution?: Execution;
  /** The execution's events ended early, and it was read from history. */
  wasRecovered?: boolean;
  /** The call to the hushpost server itself went wrong. */
  error?: Error;
  resultTab?: string;
  /** The part of the response that was chosen while it arrived. */
  progressTab?: string;
}

const IDLE: Sending = { overrides: [], typedInputs: {}, busy: false };
/** A body can be 10 MiB, so only the latest few are held. The rest are in history. */
const RESPONSES_KEPT = 10;

const useStore = create<Record<string, Sending | undefined>>(() => ({}));
export const sendingOf = (requestId: string) => useStore.getState()[requestId] ?? IDLE;
const answered = new Set<string>();

export const useSending = (requestId: string) => useStore((all) => all[requestId]) ?? IDLE;

export function updateSending(requestId: string, part: Partial<Sending>) {
  useStore.setState({ [requestId]: { ...sendingOf(requestId), ...part } });
}

/** Sets the override of `name`, or removes it. */
export function setOverride(requestId: string, name: string, override?: Override) {
  const others = sendingOf(requestId).overrides.filter((each) => each.name !== name && each.name !== override?.name);
  updateSending(requestId, { overrides: override ? [...others, override] : others });
}

/** `undefined` goes back to the input's saved value. */
export function setTypedInput(requestId: string, label: string, texts: string[] | undefined) {
  updateSending(requestId, { typedInputs: { ...sendingOf(requestId).typedInputs, [label]: texts } });
}

export function forgetOldResponses(latestId: string) {
  answered.delete(latestId);
  answered.add(latestId);
  for (const id of [...answered].slice(0, -RESPONSES_KEPT)) {
    answered.delete(id);
    updateSending(id, { execution: undefined, resultTab: undefined });
  }
}

export function forgetResponses() {
  for (const id of answered) updateSending(id, { execution: undefined, resultTab: undefined });
  answered.clear();
}

import { create } from "zustand";
import { execute } from "../api/executions";
import type { PreviewSubject } from "../api/previews";
import type { Execution, Override, SendOptions } from "../api/types";

/** What belongs to one request while the page is open. None of it is saved, in the browser's storage either. */
export interface Sending {
  overrides: Override[];
  /** Send was pressed for this, and waits for its preview. */
  awaited?: PreviewSubject;
  busy: boolean;
  execution?: Execution;
  /** The call to the hushpost server itself went wrong. */
  error?: Error;
  resultTab?: string;
}

const IDLE: Sending = { overrides: [], busy: false };
/** A body can be 10 MiB, so only the latest few are held. The rest are in history. */
const RESPONSES_KEPT = 10;

const useStore = create<Record<string, Sending | undefined>>(() => ({}));
const stateOf = (requestId: string) => useStore.getState()[requestId] ?? IDLE;
const answered = new Set<string>();

export const useSending = (requestId: string) => useStore((all) => all[requestId]) ?? IDLE;

export function updateSending(requestId: string, part: Partial<Sending>) {
  useStore.setState({ [requestId]: { ...stateOf(requestId), ...part } });
}

/** Sets the override of `name`, or removes it. */
export function setOverride(requestId: string, name: string, override?: Override) {
  const others = stateOf(requestId).overrides.filter((each) => each.name !== name && each.name !== override?.name);
  updateSending(requestId, { overrides: override ? [...others, override] : others });
}

function forgetOldResponses(latestId: string) {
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

/** Gives nothing if a send of this request is under way. No call goes out without the fingerprint of a preview. */
export async function send(requestId: string, call: SendOptions & { expect: string }) {
  if (stateOf(requestId).busy) return undefined;

  updateSending(requestId, { busy: true, error: undefined, resultTab: "response" });
  try {
    const execution = await execute(requestId, call);
    // A blocked request was not sent, so its overrides still wait for the next send.
    const spent = execution.outcome === "blocked" ? [] : (call.overrides ?? []);
    const overrides = stateOf(requestId).overrides.filter((each) => !spent.includes(each));
    updateSending(requestId, { execution, overrides });
    forgetOldResponses(requestId);
    return execution;
  } finally {
    updateSending(requestId, { busy: false });
  }
}

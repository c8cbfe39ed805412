/** How messages are being looked at. It outlasts their view, which is made anew when a live stream ends. */

import { create } from "zustand";

/** By request, so that its next send is shown in the same way. */
export interface Presentation {
  mode: "list" | "text";
  /** The field that is joined into text. Without one, it is guessed. */
  path?: string;
}

/** By execution. */
export interface ListState {
  filter: string;
  /** An index among all the messages, whatever the filter. */
  selected?: number;
}

const AS_LIST: Presentation = { mode: "list" };
const UNTOUCHED: ListState = { filter: "" };

const usePresentations = create<Record<string, Presentation | undefined>>(() => ({}));
const useListStates = create<Record<string, ListState | undefined>>(() => ({}));

export function usePresentation(requestId: string) {
  const presentation = usePresentations((all) => all[requestId]) ?? AS_LIST;
  const present = (part: Partial<Presentation>) =>
    usePresentations.setState({ [requestId]: { ...presentation, ...part } });
  return { ...presentation, present };
}

export function useListState(executionId: string) {
  const state = useListStates((all) => all[executionId]) ?? UNTOUCHED;
  const change = (part: Partial<ListState>) => useListStates.setState({ [executionId]: { ...state, ...part } });
  return { ...state, change };
}

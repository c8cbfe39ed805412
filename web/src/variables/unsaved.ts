/** Every variable that the person has typed or edited, and that the server does not have yet. */

import { useEffect } from "react";
import { create } from "zustand";
import type { Variable } from "../api/types";
import { dropDraft, isVariable, useDrafts } from "../drafts/store";
import { discardNew, useNewVariables } from "./newVariables";

export interface UnsavedVariable {
  key: string;
  name: string;
  scopeId: string;
  saving: boolean;
  error?: Error;
  discard: () => void;
}

type Drafts = ReturnType<typeof useDrafts.getState>;

/** The variables that have edits, each as the page last knew it. */
export function editedVariables(drafts: Drafts) {
  const edited = Object.values(drafts).flatMap((entry) => entry?.saved ?? []);
  return edited.filter(isVariable) as Variable[];
}

export function unsavedVariables(drafts = useDrafts.getState(), typed = useNewVariables.getState().all) {
  const edited = editedVariables(drafts).map(({ id, name, scopeId }): UnsavedVariable => ({
    key: id,
    name,
    scopeId,
    saving: drafts[id]?.saving ?? false,
    error: drafts[id]?.error,
    discard: () => dropDraft(id),
  }));

  const begun = typed.filter(({ fields }) => fields.name !== "" || fields.value !== "");
  const added = begun.map(({ key, fields, scopeId, state, error }): UnsavedVariable => ({
    key: String(key),
    name: fields.name,
    scopeId,
    saving: state === "saving",
    error,
    discard: () => discardNew(key),
  }));

  return [...edited, ...added];
}

export function useUnsavedVariables() {
  return unsavedVariables(useDrafts(), useNewVariables().all);
}

/** Resolves once no variable is being saved, whether or not the saves succeed. */
export function variablesSettled() {
  return new Promise<void>((resolve) => {
    const subscriptions = [useDrafts.subscribe(check), useNewVariables.subscribe(check)];

    function check() {
      if (unsavedVariables().some(({ saving }) => saving)) return;
      for (const unsubscribe of subscriptions) unsubscribe();
      resolve();
    }
    check();
  });
}

/** The scope whose table is on screen. Its rows speak for themselves. */
export const useShownTable = create<{ scopeId?: string }>(() => ({}));

export function useReportShownTable(scopeId: string) {
  useEffect(() => {
    useShownTable.setState({ scopeId });
    return () => useShownTable.setState({ scopeId: undefined });
  }, [scopeId]);
}

import { useEffect, useMemo } from "react";
import { useMay } from "../team/permissions";
import { placesToTypeAgain } from "./credentials";
import { differences, mergeWith, type Choice } from "./merging";
import { saveDraft } from "./saving";
import { draftOf, dropDraft, isVariable, putDraft, useDrafts, type Entry, type Revised, type Update } from "./store";
import type { Overlap } from "../merge/versions";

/** Someone else has saved changes to the very parts that the edits change. */
export interface Conflict {
  /** Who saved last, if that is known. */
  colleague?: string;
  overlaps: Overlap[];
  choose: (choice: Choice) => void;
}

/** `Edited` is wider than `Saved` where an edit may leave something for the server to decide. */
export interface Draft<Saved extends Edited, Edited = Saved> {
  saved: Saved;
  /** The saved version with the edits merged into it. */
  value: Edited;
  changes: Partial<Edited>;
  dirty: boolean;
  saving: boolean;
  error?: Error;
  conflict?: Conflict;
  /** The places of the credentials that the browser did not keep. */
  toTypeAgain: string[];
  /** Why the edits can be neither saved nor sent as they are. */
  obstacle?: string;
  /** The edits of someone who may no longer edit. They are kept, but are no part of `value` or `changes`. */
  setAside?: Partial<Edited>;
  change: (part: Partial<Edited>) => void;
  /** Has the present edits saved by `update` instead of the usual way. That ends once they are saved or discarded. */
  saveThrough(update: Update<Saved, Edited>): void;
  save: () => void;
  discard: () => void;
}

const NO_CHANGES = {};

function obstacleOf(overlaps: Overlap[], toTypeAgain: string[]) {
  if (overlaps.length > 0) return "Settle the conflict first.";
  if (toTypeAgain.length > 0) return "Type the missing credentials again first.";
  return undefined;
}

/** Edits to one saved thing or variable, which outlive the component that shows them. */
export function useDraft<Saved extends Edited, Edited extends Revised = Saved>(
  saved: Saved,
  usualUpdate: Update<Saved, Edited>,
): Draft<Saved, Edited> {
  const { id } = saved;
  const mayEdit = useMay("editor");
  const entry = useDrafts((drafts) => drafts[id]) as Entry<Saved, Edited> | undefined;
  const merged = useMemo(() => entry && mergeWith(entry, saved), [entry, saved]);

  // The same edits may have been saved elsewhere.
  const isSpent = merged !== undefined && !merged.entry.saving && Object.keys(merged.entry.changes).length === 0;
  useEffect(() => {
    if (isSpent && draftOf(id) === entry) dropDraft(id);
  }, [isSpent, id, entry]);

  const active = mayEdit && !isSpent ? merged : undefined;
  const changes: Partial<Edited> = active?.entry.changes ?? NO_CHANGES;
  const overlaps = active?.overlaps ?? [];
  const toTypeAgain = useMemo(() => placesToTypeAgain(changes), [changes]);

  const latest = () => draftOf<Saved, Edited>(id);
  const save = () => mayEdit && void saveDraft(saved, usualUpdate);

  function change(part: Partial<Edited>) {
    const current = mergeWith(latest() ?? { saved, base: saved, changes: {} }, saved).entry;
    const all = { ...current.changes, ...part };
    putDraft({ ...current, changes: current.saving ? all : differences<Edited>(all, current.saved) });
  }

  function choose(choice: Choice) {
    const current = latest();
    if (!current) return;
    putDraft(mergeWith(current, saved, choice).entry);
    // A variable's row has no Save button.
    if (isVariable(saved)) save();
  }

  return {
    saved,
    value: { ...(active?.entry.saved ?? saved), ...changes },
    changes,
    dirty: active !== undefined,
    saving: Boolean(active?.entry.saving),
    error: active?.entry.error,
    conflict: overlaps.length > 0 ? { colleague: saved.updatedBy ?? undefined, overlaps, choose } : undefined,
    toTypeAgain,
    obstacle: obstacleOf(overlaps, toTypeAgain),
    setAside: mayEdit || isSpent ? undefined : merged?.entry.changes,
    change,
    saveThrough(update) {
      const current = latest();
      if (current) putDraft({ ...current, update });
    },
    save,
    discard: () => dropDraft(id),
  };
}

import { create } from "zustand";
import { isScratch } from "../api/scratch";

/** A saved thing or variable. */
export interface Revised {
  id: string;
  revision: number;
  updatedBy?: string | null;
}

/** Stores `changes`, unless the stored thing is no longer at `revision`. */
export type Update<Saved, Edited> = (saved: Saved, changes: Partial<Edited>, revision: number) => Promise<Saved>;

export interface Entry<Saved = Revised, Edited = Saved> {
  /** The newest saved version that the edits have been merged with. */
  saved: Saved;
  /** What `changes` are changes to. It differs from `saved` only where a conflict is open. */
  base: Saved;
  changes: Partial<Edited>;
  /** It comes from the browser's storage, and has marks in place of its credentials. */
  isConcealed?: boolean;
  /** How these edits are saved, if not in the usual way. */
  update?(saved: Saved, changes: Partial<Edited>, revision: number): Promise<Saved>;
  saving?: boolean;
  /** Another save was asked for while one was under way. */
  queued?: boolean;
  error?: Error;
}

/** This tab's unsaved edits, by the id of what they are edits to. */
export const useDrafts = create<Record<string, Entry | undefined>>(() => ({}));

export const allDrafts = () => Object.values(useDrafts.getState()).filter((entry) => entry !== undefined);

export const hasDrafts = () => allDrafts().length > 0;

/** A scratch request is an edit to nothing that is saved. */
export const hasEditsToSaved = () => allDrafts().some(({ saved }) => !isScratch(saved.id));

export const isVariable = (saved: Revised): saved is Revised & { scopeId: string } => "scopeId" in saved;

export function draftOf<Saved extends Revised, Edited>(id: string) {
  return useDrafts.getState()[id] as Entry<Saved, Edited> | undefined;
}

export function dropDraft(id: string) {
  useDrafts.setState({ [id]: undefined });
}

/** An entry with no changes left is dropped. */
export function putDraft<Saved extends Revised, Edited>(entry: Entry<Saved, Edited>) {
  const isNeeded = entry.saving || Object.keys(entry.changes).length > 0;
  useDrafts.setState({ [entry.saved.id]: isNeeded ? (entry as Entry) : undefined });
}

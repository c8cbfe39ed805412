import equal from "fast-deep-equal";
import { create } from "zustand";
import { refresh } from "../api/cache";
import { hasStatus } from "../api/client";

interface Revised {
  id: string;
  revision: number;
}

/** Stores `changes`, unless the stored thing is no longer at `revision`. */
type Update<Saved, Edited> = (saved: Saved, changes: Partial<Edited>, revision: number) => Promise<Saved>;

interface Entry<Saved, Edited = Saved> {
  /** The saved version that the edits began from. */
  base: Saved;
  changes: Partial<Edited>;
  /** How these edits are saved, if not in the usual way. */
  update?(saved: Saved, changes: Partial<Edited>, revision: number): Promise<Saved>;
  saving?: boolean;
  /** Another save was asked for while one was under way. */
  queued?: boolean;
  error?: Error;
}

/** Unsaved edits by id. They stay in memory, since they may hold a typed credential. */
export const useDrafts = create<Record<string, Entry<Revised> | undefined>>(() => ({}));

export const hasDrafts = () => Object.values(useDrafts.getState()).some(Boolean);

/** Has the browser ask before a reload or a closed tab loses a draft. */
export function guardDrafts() {
  window.addEventListener("beforeunload", (event) => hasDrafts() && event.preventDefault());
}

export function dropDrafts(isGone: (base: Revised) => boolean) {
  for (const entry of Object.values(useDrafts.getState())) {
    if (entry && isGone(entry.base)) useDrafts.setState({ [entry.base.id]: undefined });
  }
}

/** `Edited` is wider than `Saved` where an edit may leave something for the server to decide. */
export interface Draft<Saved extends Edited, Edited = Saved> {
  saved: Saved;
  /** The saved version with the edits on top. */
  value: Edited;
  changes: Partial<Edited>;
  dirty: boolean;
  saving: boolean;
  error?: Error;
  /** After a stale save: the fields that someone else has changed. */
  conflict?: (keyof Edited & string)[];
  change: (part: Partial<Edited>) => void;
  /** Has the present edits saved by `update` instead of the usual way. That ends once they are saved or discarded. */
  saveThrough(update: Update<Saved, Edited>): void;
  save: () => void;
  /** Saves the edits on top of the newest version. */
  overwrite: () => void;
  discard: () => void;
}

const NO_CHANGES = {};
const BOOKKEEPING = ["revision", "updatedAt", "position"];

const fieldsOf = <Shape extends object>(value: Shape) => Object.keys(value) as (keyof Shape & string)[];

/** The fields of `changes` that are not as they are in `from`. */
export function differences<Saved extends object>(changes: Partial<Saved>, from: Partial<Saved>) {
  return Object.fromEntries(
    fieldsOf(changes)
      .filter((field) => !equal(changes[field], from[field]))
      .map((field) => [field, changes[field]]),
  ) as Partial<Saved>;
}

/** Edits to one saved thing or variable, which outlive the component that shows them. */
export function useDraft<Saved extends Edited, Edited extends Revised = Saved>(
  saved: Saved,
  usualUpdate: Update<Saved, Edited>,
): Draft<Saved, Edited> {
  const entry = useDrafts((drafts) => drafts[saved.id]) as Entry<Saved, Edited> | undefined;
  const latest = () => useDrafts.getState()[saved.id] as Entry<Saved, Edited> | undefined;
  const put = (next?: Entry<Saved, Edited>) =>
    useDrafts.setState({ [saved.id]: next && (next.saving || fieldsOf(next.changes).length > 0) ? next : undefined });

  async function save(newest: Saved, force = false): Promise<void> {
    const sent = latest();
    if (!sent) return;
    if (sent.saving) return put({ ...sent, queued: true });
    // A newer version that left the edited fields alone, such as a rename or a move, is no conflict.
    const clashes = fieldsOf(sent.changes).some((field) => !equal(sent.base[field], newest[field]));
    put({ ...sent, saving: true, error: undefined });
    try {
      const update = sent.update ?? usualUpdate;
      const base = await update(newest, sent.changes, clashes && !force ? sent.base.revision : newest.revision);
      // What was typed while the save was under way is still unsaved.
      const meanwhile = latest();
      put({ base, changes: differences(meanwhile?.changes ?? {}, sent.changes), update: meanwhile?.update });
      if (meanwhile?.queued) await save(base);
    } catch (error) {
      if (hasStatus(error, 412)) await refresh("thing", "variables");
      put({ ...(latest() ?? sent), saving: false, queued: false, error: error as Error });
    }
  }

  const stale = entry && hasStatus(entry.error, 412);
  return {
    saved,
    value: { ...saved, ...entry?.changes },
    changes: entry?.changes ?? NO_CHANGES,
    dirty: Boolean(entry),
    saving: Boolean(entry?.saving),
    error: stale ? undefined : entry?.error,
    conflict: stale
      ? fieldsOf(differences<Edited>(saved, entry.base)).filter((field) => !BOOKKEEPING.includes(field))
      : undefined,
    change(part) {
      const current: Entry<Saved, Edited> = latest() ?? { base: saved, changes: {} };
      const changes = { ...current.changes, ...part };
      put({ ...current, changes: current.saving ? changes : differences<Edited>(changes, saved) });
    },
    saveThrough(update) {
      const current = latest();
      if (current) put({ ...current, update });
    },
    save: () => void save(saved),
    overwrite: () => void save(saved, true),
    discard: () => put(undefined),
  };
}

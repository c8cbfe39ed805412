/**
 * Keeps this tab's drafts in the browser's storage, and brings them back when a page loads.
 *
 * A tab owns the records that it has written. It only borrows the others, and follows them until it edits one. If
 * another tab then writes over an owned record or removes it, the owner stores its draft again under a new key. So no
 * tab needs to know whether another is still open, and none loses its edits to another.
 */

import { create } from "zustand";
import { browserStorage, tabStorage } from "../ui/storage";
import { newRecordKey, readRecord, recordKeysOf, recordsOf, writeRecord, type DraftRecord, type Kept } from "./records";
import { allDrafts, dropDraft, isVariable, putDraft, useDrafts, type Entry } from "./store";

/** Searching a large body for credentials takes too long to do on each key press. */
const WRITE_DELAY_MS = 250;
const OWNED_KEYS = "hushpost.ownDrafts";

/** The record of one of this tab's drafts. */
interface Held {
  key: string;
  isOwned: boolean;
  /** The draft as the record has it. */
  entry: Entry;
}

/** Whose drafts are kept. Nobody's before a sign-in, and once the page is on its way out. */
let userId: string | undefined;
let timer: ReturnType<typeof setTimeout> | undefined;
const held = new Map<string, Held>();

/** What became of each draft that this page has written, by the thing's id. */
export const useKept = create<Record<string, Kept | undefined>>(() => ({}));

function write(user: string, entry: Entry) {
  const { id } = entry.saved;
  const record = held.get(id);
  const isCurrent = record?.entry.changes === entry.changes && useKept.getState()[id] !== "nothing";
  if (isCurrent) return;

  const key = record?.key ?? newRecordKey(user, id);
  held.set(id, { key, isOwned: true, entry });
  useKept.setState({ [id]: writeRecord(key, entry) });
}

function writeAll() {
  clearTimeout(timer);
  if (!userId) return;

  for (const [id, { key }] of held) {
    if (useDrafts.getState()[id]) continue;
    browserStorage.removeItem(key);
    held.delete(id);
    useKept.setState({ [id]: undefined });
  }

  // Any variable may be about to be locked, so what is typed into one is not stored.
  for (const entry of allDrafts()) {
    if (!isVariable(entry.saved)) write(userId, entry);
  }

  const ownedKeys = [...held.values()].filter(({ isOwned }) => isOwned).map(({ key }) => key);
  tabStorage.setItem(OWNED_KEYS, ownedKeys.join(" "));
}

function writeSoon() {
  clearTimeout(timer);
  timer = setTimeout(writeAll, WRITE_DELAY_MS);
}

function take({ key, entry }: DraftRecord, ownership: Pick<Held, "isOwned">) {
  held.set(entry.saved.id, { key, entry, ...ownership });
  putDraft(entry);
}

/** Another tab has changed or removed the record at `key`. No key stands for all of them. */
function followOtherTab({ key }: StorageEvent) {
  for (const [id, record] of [...held]) {
    if (key !== null && key !== record.key) continue;

    held.delete(id);
    const isEditedHere = record.isOwned || useDrafts.getState()[id]?.changes !== record.entry.changes;
    if (isEditedHere) {
      writeAll();
      continue;
    }

    const newer = readRecord(record.key);
    if (newer) take(newer, { isOwned: false });
    else dropDraft(id);
  }
}

function wouldLoseEdits() {
  writeAll();
  const isAtRisk = ({ saved }: Entry) => isVariable(saved) || (useKept.getState()[saved.id] ?? "all") !== "all";
  return userId !== undefined && allDrafts().some(isAtRisk);
}

/** Call it once. The browser then asks before a page is left with anything that would not come back. */
export function guardDrafts() {
  useDrafts.subscribe(writeSoon);
  window.addEventListener("storage", followOtherTab);
  window.addEventListener("pagehide", writeAll);
  document.addEventListener("visibilitychange", writeAll);
  window.addEventListener("beforeunload", (event) => wouldLoseEdits() && event.preventDefault());
}

/** Brings back the user's drafts: for each thing the one that this tab wrote, or else the newest. */
export function keepDraftsOf(id: string) {
  if (userId === id) return;
  userId = id;

  const ownedKeys = tabStorage.getItem(OWNED_KEYS)?.split(" ") ?? [];
  const oldestFirst = recordsOf(id).toSorted((a, b) => a.storedAt - b.storedAt);
  for (const record of oldestFirst) {
    if (!held.get(record.entry.saved.id)?.isOwned) take(record, { isOwned: ownedKeys.includes(record.key) });
  }
}

/** For a page that is about to load anew for someone else. What is stored stays for its user. */
export function stopKeepingDrafts() {
  writeAll();
  userId = undefined;
}

export function hasStoredDrafts() {
  // The record of a draft that was saved a moment ago is still waiting to be removed.
  writeAll();
  return userId !== undefined && recordKeysOf(userId).length > 0;
}

/** Drops the user's drafts that `isGone` picks, also those that only the browser's storage has. */
export function forgetDrafts(isGone: (entry: Entry) => boolean) {
  for (const entry of allDrafts().filter(isGone)) dropDraft(entry.saved.id);
  writeAll();

  for (const { key, entry } of userId ? recordsOf(userId) : []) {
    if (isGone(entry)) browserStorage.removeItem(key);
  }
}

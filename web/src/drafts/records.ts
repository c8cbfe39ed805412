/** A draft as the browser's storage holds it. Every draft gets there through `writeRecord`, without its credentials. */

import { parseExactly } from "../api/exactJson";
import { browserStorage } from "../ui/storage";
import { concealCredentials } from "./credentials";
import type { Entry, Revised } from "./store";

interface StoredRecord {
  base: Revised;
  changes: object;
  storedAt: number;
}

export interface DraftRecord {
  key: string;
  storedAt: number;
  entry: Entry;
}

/** How much of a draft would come back after a reload. */
export type Kept = "all" | "allButCredentials" | "nothing";

const prefixOf = (userId: string) => `hushpost.draft/${userId}/`;

/** One thing may have several records, each from another tab. */
export function newRecordKey(userId: string, thingId: string) {
  // `crypto.randomUUID` exists only over HTTPS and on loopback.
  const random = crypto.getRandomValues(new Uint32Array(2)).join("-");
  return `${prefixOf(userId)}${thingId}/${random}`;
}

export const recordKeysOf = (userId: string) => browserStorage.keys().filter((key) => key.startsWith(prefixOf(userId)));

export function writeRecord(key: string, { base, changes }: Entry): Kept {
  const concealed = concealCredentials(changes, base);
  const record: StoredRecord = {
    base: concealCredentials(base, base).fields,
    changes: concealed.fields,
    storedAt: Date.now(),
  };

  if (!browserStorage.setItem(key, JSON.stringify(record))) return "nothing";
  return concealed.isIncomplete ? "allButCredentials" : "all";
}

/** Nothing, if the record is gone or cannot be read. */
export function readRecord(key: string): DraftRecord | undefined {
  try {
    const { base, changes, storedAt } = parseExactly(browserStorage.getItem(key) ?? "") as StoredRecord;
    if (!key.includes(base.id) || !(changes instanceof Object)) return undefined;
    return { key, storedAt, entry: { saved: base, base, changes, isConcealed: true } };
  } catch {
    return undefined;
  }
}

export const recordsOf = (userId: string) => recordKeysOf(userId).flatMap((key) => readRecord(key) ?? []);

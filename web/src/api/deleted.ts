/** What open pages and drafts need to know of the bin. */

import { api, unwrap } from "./client";
import { pageOf } from "./pages";
import type { BinEntry } from "./types";

interface BinPage {
  items: BinEntry[];
  nextCursor: string | null;
}

const PAGE_SIZE = 200;

async function readAll(readPage: (cursor: string | undefined) => Promise<BinPage>) {
  const entries: BinEntry[] = [];
  let cursor: string | undefined;
  do {
    const page = await readPage(cursor);
    entries.push(...page.items);
    cursor = page.nextCursor ?? undefined;
  } while (cursor);
  return entries;
}

/** The deleted workspaces that the user could restore. */
export async function deletedWorkspaceIds() {
  const entries = await readAll((cursor) =>
    unwrap(api.GET("/api/v1/bin", { params: { query: { limit: PAGE_SIZE, cursor } } })),
  );
  return entries.map(({ id }) => id);
}

export function readBin(workspaceId: string) {
  return readAll((cursor) => unwrap(api.GET("/api/v1/workspaces/{id}/bin", pageOf(workspaceId, cursor, PAGE_SIZE))));
}

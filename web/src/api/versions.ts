import { infiniteQueryOptions } from "@tanstack/react-query";
import { write } from "./cache";
import { api, atRevision, unwrap } from "./client";
import { inPages, pageOf, type Page } from "./pages";
import type { Version, Versioned } from "./types";

const PAGE = 20;

const pathOf = (subject: Versioned) =>
  `/api/v1/${"scopeId" in subject ? "variables" : "scopes"}/{id}/versions` as const;

export const versionsQuery = (subject: Versioned) =>
  infiniteQueryOptions({
    queryKey: ["versions", subject.id],
    queryFn: ({ pageParam }) => unwrap<Page<Version>>(api.GET(pathOf(subject), pageOf(subject.id, pageParam, PAGE))),
    ...inPages,
    // Text that becomes secret is wiped from the versions on the server, and must not linger here.
    gcTime: 0,
  });

/** Fails if `subject` is no longer the newest version. */
export function restoreVersion(subject: Versioned, revision: number) {
  const { id } = subject;
  const options = { ...atRevision(id, subject.revision), params: { path: { id, revision } } };
  const call = unwrap<Versioned>(api.POST(`${pathOf(subject)}/{revision}/restore`, options));
  return write(call, "versions", "thing", "list", "variables", "preview");
}

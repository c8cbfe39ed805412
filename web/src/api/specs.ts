import { queryOptions } from "@tanstack/react-query";
import { write } from "./cache";
import { api, at, unwrap } from "./client";
import { sendingDocument, type GivenDocument } from "./transfer";

const SYNC = "/api/v1/projects/{id}/sync";

export const followedSpecQuery = (projectId: string) =>
  queryOptions({
    queryKey: ["spec", projectId],
    queryFn: () => unwrap(api.GET(SYNC, at(projectId))),
    gcTime: 0,
  });

/** What an update from the document would do. It changes nothing. */
export function compareWithSpec(id: string, document: GivenDocument, choices: Pick<Approved, "force"> = {}) {
  const params = { path: { id }, query: { ...choices, dryRun: true, url: document.url } };
  return write(unwrap(api.POST(SYNC, { params, ...sendingDocument(document) })));
}

interface Approved {
  /** Of the comparison that was shown. The server answers 409 if it would now do anything else. */
  digest: string;
  /** The things in whose conflicts the spec wins. */
  take?: string[];
  /** It wins all of them. Hundreds of ids would not fit into a URL. */
  force?: boolean;
}

export function updateFromSpec(id: string, document: GivenDocument, approved: Approved) {
  const params = { path: { id }, query: { ...approved, url: document.url } };
  const updating = unwrap(api.POST(SYNC, { params, ...sendingDocument(document) }));
  return write(updating, "list", "thing", "variables", "preview", "versions", "spec");
}

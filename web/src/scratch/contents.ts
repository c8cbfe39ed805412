import { SCRATCH_NAME } from "../api/scratch";
import type { EditedRequest } from "../request/edited";
import { originOf, pathOf } from "../request/urlParts";

type Edits = Partial<EditedRequest>;

/** A new scratch request starts with these, so they are nothing that the user would miss. */
const GIVEN_FIELDS = ["workspaceEnvironmentId", "projectEnvironmentId"];

export const hasContents = (edits: Edits = {}) => Object.keys(edits).some((field) => !GIVEN_FIELDS.includes(field));

/** What a scratch request is called: its URL's path, or else its host. A login or a query may hold a credential. */
export function titleOfScratch({ url = "" }: Edits = {}) {
  const path = pathOf(url.trim());
  if (path.length > 1) return path;

  const host = originOf(url.trim()).replace(/^.*(?:\/\/|@)/s, "");
  return host || SCRATCH_NAME;
}

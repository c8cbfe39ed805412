import { SCRATCH_NAME } from "../api/scratch";
import type { EditedRequest } from "../request/edited";

type Edits = Partial<EditedRequest>;

/** A new scratch request starts with these, so they are nothing that the user would miss. */
const GIVEN_FIELDS = ["workspaceEnvironmentId", "projectEnvironmentId"];

export const hasContents = (edits: Edits = {}) => Object.keys(edits).some((field) => !GIVEN_FIELDS.includes(field));

/** What a scratch request is called: its URL's path, or else its host. A login or a query may hold a credential. */
export function titleOfScratch({ url = "" }: Edits = {}) {
  const address = url
    .trim()
    .replace(/^[^/?#]*:\/\//, "")
    .replace(/[?#].*/s, "")
    .replace(/^[^/]*@/, "");
  const [host, ...segments] = address.split("/");
  const path = segments.join("/");

  if (path) return `/${path}`;
  return host || SCRATCH_NAME;
}

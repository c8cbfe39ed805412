import { write } from "./cache";
import { api, at, sending, unwrap } from "./client";
import type { SavedRequest } from "./types";

type PastedFields = Pick<SavedRequest, "method" | "url" | "path" | "query" | "headers" | "body" | "auth" | "settings">;

/** The fields that a command describes. It says nothing of a name, a place, environments, tests or scripts. */
export async function parseCurl(workspaceId: string, command: string) {
  const options = { ...at(workspaceId), ...sending(new Blob([command])) };
  const { request, warnings } = await write(unwrap(api.POST("/api/v1/workspaces/{id}/parse-curl", options)));

  // The reply has the schema of a request's input, in which every field is optional, but the server fills them all.
  const { method, url, path, query, headers, body, auth, settings } = request;
  const fields = { method, url, path, query, headers, body, auth, settings } as PastedFields;
  return { fields, warnings };
}

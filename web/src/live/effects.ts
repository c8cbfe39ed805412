/** What each event of the stream makes stale. */

import type { Change } from "../api/activity";
import type { Topic } from "../api/cache";
import { usePlace } from "../things/place";
import { refreshListedRequest } from "./requestLists";
import { markStale } from "./stale";

/** These never change, or are read once on the way to another page. */
const SETTLED_TOPICS: Topic[] = ["generated", "execution", "start"];

function markTopics(...topics: Topic[]) {
  for (const topic of topics) markStale({ queryKey: [topic] });
}

export function markEverything() {
  markStale({ predicate: ({ queryKey }) => !SETTLED_TOPICS.includes(queryKey[0]) });
}

/** Whether what the open page shows of a workspace or a project can depend on this one. */
function concernsPage(where: Pick<Change, "workspaceId" | "projectId">) {
  const { thing } = usePlace.getState();
  if (!thing) return true;
  if (thing.workspaceId !== where.workspaceId) return false;
  return !thing.projectId || !where.projectId || thing.projectId === where.projectId;
}

/** The lists that hold things of `kind` in the change's place. Folders and requests share their positions. */
function markLists(kind: string, { workspaceId, projectId }: Change) {
  const kinds = kind === "folder" || kind === "request" ? ["folder", "request"] : [kind];
  const owners = [workspaceId, projectId, undefined];
  markStale({
    queryKey: ["list"],
    predicate: ({ queryKey }) => kinds.includes(queryKey[1] as string) && owners.includes(queryKey[2] as string),
  });
}

function applyToScope(kind: string, verb: string, change: Change) {
  const { targetId, projectId } = change;
  if (verb === "create" || verb === "duplicate") return markLists(kind, change);

  // A delete, a restore or an import reaches all that the thing holds, and all that selects or links it.
  if (verb !== "update") {
    if (concernsPage(change)) return markEverything();
    markStale({ type: "inactive" });
    // The tabs show requests of other projects too.
    markTopics("bin", "thing");
    markLists("request", change);
    return markLists(kind, change);
  }

  markStale({ queryKey: ["thing", targetId] });
  // A save can move a typed credential into a new secret variable.
  markStale({ queryKey: ["variables", targetId] });
  if (kind === "request" && projectId) void refreshListedRequest(projectId, change);
  else markLists(kind, change);
}

export function applyChange(change: Change) {
  const [subject = "", verb = ""] = change.action.split(".");
  if (verb === "purge") return markTopics("bin");
  if (concernsPage(change)) markTopics("preview", "versions", "usage");

  switch (subject) {
    case "variable":
      markStale({ queryKey: ["variables", change.scopeId] });
      if (verb === "delete" || verb === "restore") markTopics("bin");
      return;
    case "release":
      return markTopics("releases");
    case "upload":
      return markTopics("uploads");
    case "execution":
      return markTopics("history");
    default:
      return applyToScope(subject, verb, change);
  }
}

export function applyNewExecution(projectId: string) {
  const openProjectId = usePlace.getState().thing?.projectId;
  // Histories and runs are read afresh whenever they are opened.
  if (!openProjectId || openProjectId === projectId) markTopics("history", "runs");
}

export function applyNewApprovals(workspaceId: string) {
  markStale({ queryKey: ["approvals", "pending", workspaceId] });
  markStale({ queryKey: ["approvals", "one"] });
}

export const applyNewAccess = () => markTopics("me", "list", "thing", "preview", "team", "bin", "approvals");

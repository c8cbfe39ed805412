import { readHistory, type HistoryConditions, type HistoryOwner } from "../api/executions";
import type { Execution } from "../api/types";
import { splitUrl } from "../request/urlParts";

const MOST_PAGES = 10;

const addressOf = ({ request }: Execution) => splitUrl(request.url).address;

async function findBefore(
  execution: Execution,
  owner: HistoryOwner,
  conditions: HistoryConditions,
  fits: (other: Execution) => boolean,
) {
  let cursor: string | null = execution.id;
  for (let pages = 0; cursor && pages < MOST_PAGES; pages += 1) {
    const { items, nextCursor } = await readHistory(owner, conditions, cursor);
    const found = items.find(fits);
    if (found) return found;
    cursor = nextCursor;
  }
  return undefined;
}

/** The one before it of its saved request. Without such a request, the one before it with its method and address. */
export function findPrevious(execution: Execution, savedRequestId: string | undefined) {
  if (savedRequestId) return findBefore(execution, { kind: "request", id: savedRequestId }, {}, () => true);

  const address = addressOf(execution);
  const isAlike = (other: Execution) =>
    other.request.method === execution.request.method && addressOf(other) === address;
  return findBefore(execution, { kind: "project", id: execution.projectId }, { url: address }, isAlike);
}

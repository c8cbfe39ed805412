/** The server counts a request that was cut off among the failed ones. Only its record tells them apart. */

import { useInfiniteQuery } from "@tanstack/react-query";
import { itemsOf } from "../api/pages";
import { runExecutionsQuery } from "../api/runs";
import type { Run } from "../api/types";
import { wasCancelled } from "../response/endings";
import { Badge } from "../ui/feedback";

/** What can be said without the run's records. */
export function failedCountOf({ status, counts }: Run) {
  return status === "cancelled" ? `${counts.failed} failed or cancelled` : `${counts.failed} failed`;
}

export function FailedRequests({ run }: { run: Run }) {
  const query = useInfiniteQuery(runExecutionsQuery(run));
  const executions = itemsOf(query.data) ?? [];
  if (run.counts.failed === 0) return null;

  const areAllRead = executions.length >= run.counts.executions;
  if (!areAllRead) return <Badge tone="bad">{failedCountOf(run)}</Badge>;

  const cancelled = executions.filter(wasCancelled).length;
  const failed = run.counts.failed - cancelled;
  return (
    <>
      {failed > 0 && <Badge tone="bad">{failed} failed</Badge>}
      {cancelled > 0 && <Badge>{cancelled} cancelled</Badge>}
    </>
  );
}

import type { Execution } from "../api/types";
import { count } from "../ui/format";

export const OTHER_SENDERS = "by a script, an automatic login or a call for an OAuth token";

/** Says what left for an execution beside its own request, if anything did. */
export function OtherRequests({ execution }: { execution: Execution }) {
  const amount = execution.otherRequests;
  if (amount === 0) return null;
  return (
    <p>
      <strong>
        {count(amount, "other request")} {amount === 1 ? "was" : "were"} sent
      </strong>{" "}
      for it, {OTHER_SENDERS}.
    </p>
  );
}

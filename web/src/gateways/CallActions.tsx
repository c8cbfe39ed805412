import { useQuery } from "@tanstack/react-query";
import { Link } from "wouter";
import { requestsQuery } from "../api/things";
import type { Execution, Gateway } from "../api/types";
import { useMay } from "../team/permissions";
import { linkTo } from "../things/kinds";
import { SaveAsRequestButton } from "./SaveAsRequestButton";

const NEVER_PASSED_ON = ["TRACE", "CONNECT"];

/** Of the calls that were blocked, a new request helps only those that were refused for lack of one. */
function isWorthSaving({ outcome, error, request }: Execution) {
  if (NEVER_PASSED_ON.includes(request.method)) return false;
  return outcome !== "blocked" || error?.code === "not_allowed";
}

interface CallActionsProps {
  gateway: Gateway;
  execution: Execution;
}

/** Leads from a call to its approval and to the request that it matched, or else offers to make that request. */
export function CallActions({ gateway, execution }: CallActionsProps) {
  const requests = useQuery(requestsQuery(gateway.projectId)).data;
  const mayEdit = useMay("editor");
  if (!requests) return null;

  const matched = requests.find(({ id }) => id === execution.requestId);
  const offersToSave = mayEdit && !matched && isWorthSaving(execution);

  return (
    <div className="call-actions">
      {execution.approvalId && (
        <Link className="button small" href={`/approvals/${execution.approvalId}`}>
          Open the approval
        </Link>
      )}
      {matched && (
        <Link className="button small" href={linkTo(matched)}>
          Open the request
        </Link>
      )}
      {offersToSave && <SaveAsRequestButton small gateway={gateway} executionId={execution.id} />}
    </div>
  );
}

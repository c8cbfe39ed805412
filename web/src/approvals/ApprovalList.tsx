import { Link } from "wouter";
import type { Approval } from "../api/types";
import { closeDialog } from "../ui/dialogs";
import { Method } from "../ui/Method";
import { ExactText } from "./ExactText";
import { ProtectedBadge } from "./ProtectedBadge";

function ApprovalRow({ approval }: { approval: Approval }) {
  const { id, request, requestName, actor, projectName, environmentNames } = approval;
  const details = [actor, projectName, ...environmentNames].join(" · ");
  return (
    <li>
      <Link className="link-row approval-row" href={`/approvals/${id}`} onClick={closeDialog}>
        <span className="row">
          <Method short method={request.method} />
          <strong className="grow breakable">
            <ExactText text={requestName} />
          </strong>
          {approval.protected && <ProtectedBadge />}
        </span>
        <span className="soft small breakable">
          <ExactText text={details} />
        </span>
      </Link>
    </li>
  );
}

/** It offers no decision, since a row does not show all that would be approved. */
export function ApprovalList({ approvals }: { approvals: Approval[] }) {
  return (
    <ul className="boxed-list" aria-label="Waiting calls">
      {approvals.map((approval) => (
        <ApprovalRow key={approval.id} approval={approval} />
      ))}
    </ul>
  );
}

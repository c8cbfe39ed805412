import { Copy, SendHorizontal } from "lucide-react";
import { Link } from "wouter";
import { Button } from "../ui/Button";
import { ErrorNotice, Notice } from "../ui/feedback";
import { formatTime } from "../ui/format";
import { copy } from "../ui/toasts";
import type { OpenRequest } from "./useOpenRequest";

const CHANGED = "The request or its inputs have changed since you asked. The approval is only for what you asked then.";

/** What has become of the approval that the latest send asked for. */
export function ApprovalNotice({ approvalId, open }: { approvalId: string; open: OpenRequest }) {
  const { status, decidedBy, expiresAt, error, isForShown } = open.approval;
  const decider = decidedBy ?? "Someone";
  const path = `/approvals/${approvalId}`;
  const link = (
    <Link className="button small" href={path}>
      Open the approval
    </Link>
  );

  switch (status) {
    case "approved":
      return (
        <Notice tone="info" title={`${decider} approved it`}>
          <p>{isForShown ? `You can send it once, until ${formatTime(expiresAt ?? "")}.` : CHANGED}</p>
          <div className="row wrap">
            {isForShown && (
              <Button small variant="primary" icon={SendHorizontal} onClick={open.send}>
                Send once
              </Button>
            )}
            {link}
          </div>
        </Notice>
      );
    case "denied":
      return (
        <Notice tone="bad" title={`${decider} denied it`}>
          <div className="row">{link}</div>
        </Notice>
      );
    case "expired":
    case "used":
      return (
        <Notice tone="warn" title={status === "used" ? "The approval has been used" : "The approval has expired"}>
          <p>To send the request, ask again.</p>
        </Notice>
      );
    default:
      return (
        <>
          <Notice tone="info" title="Waiting for approval">
            <p>{isForShown ? "An editor or an owner has to approve it. Then you can send it from here." : CHANGED}</p>
            <div className="row wrap">
              {link}
              <Button small icon={Copy} onClick={() => copy(location.origin + path, "Link")}>
                Copy its link
              </Button>
            </div>
          </Notice>
          <ErrorNotice title="The approval could not be read" error={error} />
        </>
      );
  }
}

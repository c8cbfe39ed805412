import { useMutation } from "@tanstack/react-query";
import { useRef } from "react";
import { decide, type Decision } from "../api/approvals";
import { hasStatus } from "../api/client";
import type { Approval, Me } from "../api/types";
import { isPerson, may } from "../team/permissions";
import { Button } from "../ui/Button";
import { ErrorNotice, Notice } from "../ui/feedback";
import { SignInAgainButton } from "./SignInAgainButton";

function describeOutcome({ status, decidedBy }: Approval) {
  const person = decidedBy ?? "Someone";
  switch (status) {
    case "pending":
      return undefined;
    case "approved":
      return `${person} approved this call. Its caller can now make it, once.`;
    case "used":
      return `${person} approved this call, and its caller has made it.`;
    case "denied":
      return `${person} denied this call.`;
    case "expired":
      return decidedBy
        ? `${person} approved this call, but it was not made in time. Its caller can ask again.`
        : "Nobody decided in time. Its caller can ask again.";
  }
}

/** Only the server knows how a session began, so a session that was made from a token is not found out here. */
function whyNotDecide(me: Me, { actorId, workspaceId }: Approval) {
  if (actorId === me.id) return "Someone else has to decide on a call of your own.";
  if (!isPerson(me)) return "Deciding takes a person, and you are signed in with a service token.";
  if (!may("editor", workspaceId)) return "Deciding takes an editor or an owner of this workspace.";
  return undefined;
}

function Refusal({ error }: { error: Error | null }) {
  if (hasStatus(error, 403)) return <CannotDecide reason={error?.message} />;
  return <ErrorNotice title="Your decision may not have arrived" error={error} />;
}

function CannotDecide({ reason }: { reason?: string }) {
  return (
    <Notice alert tone="warn" title="You cannot decide on this call">
      <p>{reason}</p>
      <SignInAgainButton />
    </Notice>
  );
}

export function DecisionPanel({ me, approval }: { me: Me; approval: Approval }) {
  const outcomeElement = useRef<HTMLDivElement>(null);
  const deciding = useMutation({
    mutationFn: (decision: Decision) => decide(approval.id, decision),
    // The button that had the focus is gone by then.
    onSuccess: () => outcomeElement.current?.focus(),
  });

  const outcome = describeOutcome(approval);
  const isPending = approval.status === "pending";
  const obstacle = whyNotDecide(me, approval);
  const wasTooLate = hasStatus(deciding.error, 409);
  const isBusyWith = (decision: Decision) => deciding.isPending && deciding.variables === decision;

  function press(decision: Decision) {
    if (!deciding.isPending) deciding.mutate(decision);
  }

  return (
    <div className="stack tight">
      <div ref={outcomeElement} role="status" aria-label="Decision" tabIndex={-1}>
        {outcome && <Notice tone="plain" title={outcome} />}
      </div>
      {wasTooLate && (
        <Notice alert tone="warn" title="Your decision came too late, and changed nothing">
          <p>{deciding.error?.message}</p>
        </Notice>
      )}
      {isPending && obstacle && <CannotDecide reason={obstacle} />}
      {isPending && !obstacle && !wasTooLate && <Refusal error={deciding.error} />}
      {isPending && !obstacle && (
        <div className="columns decision-buttons">
          <Button busy={isBusyWith("deny")} onClick={() => press("deny")}>
            Deny
          </Button>
          <Button variant="primary" busy={isBusyWith("approve")} onClick={() => press("approve")}>
            Approve
          </Button>
        </div>
      )}
    </div>
  );
}

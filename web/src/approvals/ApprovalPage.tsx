import "./approvals.css";

import { useQuery } from "@tanstack/react-query";
import { SearchX } from "lucide-react";
import { useEffect } from "react";
import { Link } from "wouter";
import { approvalQuery } from "../api/approvals";
import { hasStatus } from "../api/client";
import type { Approval, Me } from "../api/types";
import { stayCurrent } from "../live/connection";
import { OfflineNotice } from "../live/OfflineNotice";
import { Badge, EmptyState, Loaded, Notice, type Tone } from "../ui/feedback";
import { useTitle } from "../ui/hooks";
import { Section } from "../ui/Section";
import { ApprovalFacts } from "./ApprovalFacts";
import { ApprovalList } from "./ApprovalList";
import { AskedRequest } from "./AskedRequest";
import { DecisionPanel } from "./DecisionPanel";
import { ExactText } from "./ExactText";
import { SignInAgainButton } from "./SignInAgainButton";
import { usePendingApprovals } from "./usePendingApprovals";

const statuses: Record<Approval["status"], { title: string; tone: Tone }> = {
  pending: { title: "Waits for approval", tone: "warn" },
  approved: { title: "Approved", tone: "good" },
  used: { title: "Approved and used", tone: "good" },
  denied: { title: "Denied", tone: "bad" },
  expired: { title: "Expired", tone: "plain" },
};

function OthersWaiting() {
  const approvals = usePendingApprovals();
  if (approvals.length === 0) return null;
  return (
    <Section title="Still waiting">
      <ApprovalList approvals={approvals} />
    </Section>
  );
}

function AskedCall({ me, approval }: { me: Me; approval: Approval }) {
  const { title, tone } = statuses[approval.status];
  return (
    <>
      <div>
        <Badge tone={tone}>{title}</Badge>
        <h1>
          <ExactText text={approval.requestName} />
        </h1>
      </div>
      <ApprovalFacts approval={approval} />
      <AskedRequest approval={approval} />
      {approval.hasScripts && (
        <Notice tone="info" title="Scripts run with this request">
          <p>The team's scripts may add to its query, headers and body, and may send other requests.</p>
        </Notice>
      )}
      <DecisionPanel me={me} approval={approval} />
      {approval.status !== "pending" && <OthersWaiting />}
    </>
  );
}

function LoadedCall({ me, id }: { me: Me; id: string }) {
  const query = useQuery(approvalQuery(id));
  if (hasStatus(query.error, 404)) {
    return (
      <EmptyState icon={SearchX} title="There is no such approval" action={<SignInAgainButton />}>
        The link may be old or incomplete, or {me.name} may have no access to its workspace.
      </EmptyState>
    );
  }
  return <Loaded query={query}>{(approval) => <AskedCall me={me} approval={approval} />}</Loaded>;
}

/** Its link is opened from a chat tool, often on a phone, so it has a frame of its own in place of the tree. */
export function ApprovalPage({ me, id }: { me: Me; id: string }) {
  useTitle("Approval");
  useEffect(() => stayCurrent(), []);

  return (
    <div key={id} className="approval-page">
      <header className="row">
        <Link className="row" href="/">
          <img src="/favicon.svg" alt="" width={22} height={22} />
          hushpost
        </Link>
        <span className="grow truncate soft">Signed in as {me.name}</span>
      </header>
      <main className="stack">
        <LoadedCall me={me} id={id} />
        <OfflineNotice />
      </main>
    </div>
  );
}

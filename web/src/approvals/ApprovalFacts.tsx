import type { ReactNode } from "react";
import type { Approval } from "../api/types";
import { Badge } from "../ui/feedback";
import { formatTime } from "../ui/format";
import { ExactText } from "./ExactText";
import { ProtectedBadge } from "./ProtectedBadge";

function Fact({ title, children }: { title: string; children: ReactNode }) {
  return (
    <>
      <dt className="soft">{title}</dt>
      <dd>{children}</dd>
    </>
  );
}

export function ApprovalFacts({ approval }: { approval: Approval }) {
  const { actor, projectName, folders, environmentNames, inputs, status, createdAt, expiresAt } = approval;
  const canExpire = status === "pending" || status === "approved";

  return (
    <dl className="approval-facts">
      <Fact title="Asked by">
        <strong>
          <ExactText text={actor} />
        </strong>{" "}
        {approval.actorKind === "service" && <Badge>Token</Badge>}
      </Fact>
      <Fact title="Project">
        <ExactText text={[projectName, ...folders].join(" / ")} />
      </Fact>
      <Fact title="Environment">
        <strong>
          <ExactText text={environmentNames.join(" · ") || "None"} />
        </strong>{" "}
        {approval.protected && <ProtectedBadge />}
      </Fact>
      {inputs.length > 0 && (
        <Fact title="Inputs">
          <code>
            <ExactText text={inputs.join(", ")} />
          </code>
        </Fact>
      )}
      <Fact title="Asked">{formatTime(createdAt)}</Fact>
      {canExpire && <Fact title="Expires">{formatTime(expiresAt)}</Fact>}
    </dl>
  );
}

import { Link } from "wouter";
import type { Approval } from "../api/types";
import { linkTo } from "../things/kinds";
import { Fact } from "../ui/Fact";
import { Badge } from "../ui/feedback";
import { formatTime } from "../ui/format";
import { ExactText } from "./ExactText";
import { ProtectedBadge } from "./ProtectedBadge";

function InputNames({ inputs }: { inputs: string[] }) {
  return (
    <code>
      <ExactText text={inputs.join(", ")} />
    </code>
  );
}

/** What the caller used, and which parts of the call were theirs to choose. */
function SourceFacts({ approval: { gatewayId, requestId, inputs } }: { approval: Approval }) {
  if (gatewayId) {
    return (
      <>
        <Fact title="Through">
          <Link href={linkTo({ kind: "gateway", id: gatewayId })}>A gateway</Link>
        </Fact>
        <Fact title="Inputs">
          The path, the query and the body
          {inputs.length > 0 && (
            <>
              , and <InputNames inputs={inputs} />
            </>
          )}
        </Fact>
      </>
    );
  }

  return (
    <>
      <Fact title="Request">
        <Link href={linkTo({ kind: "request", id: requestId })}>Open the saved request</Link>
      </Fact>
      {inputs.length > 0 && (
        <Fact title="Inputs">
          <InputNames inputs={inputs} />
        </Fact>
      )}
    </>
  );
}

export function ApprovalFacts({ approval }: { approval: Approval }) {
  const { actor, projectName, folders, environmentNames, status, createdAt, expiresAt } = approval;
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
      <SourceFacts approval={approval} />
      <Fact title="Asked">{formatTime(createdAt)}</Fact>
      {canExpire && <Fact title="Expires">{formatTime(expiresAt)}</Fact>}
    </dl>
  );
}

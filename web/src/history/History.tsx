import { Clock } from "lucide-react";
import type { HistoryOwner } from "../api/executions";
import type { Execution } from "../api/types";
import type { Environments } from "../environments/useEnvironments";
import { SentUnder } from "../response/SentUnder";
import { Badge, EmptyState } from "../ui/feedback";
import { formatTime } from "../ui/format";
import { Attempt } from "./Attempt";
import { HistoryList } from "./HistoryList";
import { PrivateBadge } from "./PrivateBadge";
import { RequestName } from "./RequestName";
import { useHistory } from "./useHistory";

interface HistoryProps {
  owner: HistoryOwner;
  environments: Environments;
}

function Past({ execution, owner, environments }: HistoryProps & { execution: Execution }) {
  const { actor, startedAt } = execution;
  const heading = (
    <>
      {owner.kind === "project" && <RequestName execution={execution} />}
      {execution.gatewayId && <Badge>Gateway</Badge>}
      <PrivateBadge execution={execution} />
    </>
  );
  return (
    <Attempt execution={execution} heading={heading}>
      <span className="soft small attempt-details">
        {formatTime(startedAt)} · {actor} · <SentUnder execution={execution} environments={environments} />
      </span>
    </Attempt>
  );
}

const EMPTY = (
  <EmptyState icon={Clock} title="No history yet">
    Every attempt is kept here with its secrets masked, blocked ones too.
  </EmptyState>
);

export function History({ owner, environments }: HistoryProps) {
  const history = useHistory(owner);
  return (
    <div className="padded history-tab">
      <HistoryList label="History" history={history} environments={environments} empty={EMPTY}>
        {(execution) => <Past execution={execution} owner={owner} environments={environments} />}
      </HistoryList>
    </div>
  );
}

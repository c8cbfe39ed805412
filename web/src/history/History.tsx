import { useInfiniteQuery } from "@tanstack/react-query";
import { Clock } from "lucide-react";
import { historyQuery, type HistoryOwner } from "../api/executions";
import type { Execution } from "../api/types";
import type { Environments } from "../environments/useEnvironments";
import { SentUnder } from "../response/SentUnder";
import { Badge, EmptyState, Loaded } from "../ui/feedback";
import { formatTime } from "../ui/format";
import { MorePages } from "../ui/MorePages";
import { Attempt } from "./Attempt";
import { RequestName } from "./RequestName";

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
    </>
  );
  return (
    <Attempt execution={execution} heading={heading}>
      <span className="soft small truncate attempt-details">
        {formatTime(startedAt)} · {actor} · <SentUnder execution={execution} environments={environments} />
      </span>
    </Attempt>
  );
}

export function History(props: HistoryProps) {
  const query = useInfiniteQuery(historyQuery(props.owner));
  return (
    <Loaded query={query}>
      {({ pages }) => {
        const executions = pages.flatMap((page) => page.items);
        if (executions.length === 0)
          return (
            <EmptyState icon={Clock} title="No history yet">
              Every attempt is kept here with its secrets masked, blocked ones too.
            </EmptyState>
          );
        return (
          <div className="stack padded">
            <ul className="boxed-list" aria-label="History">
              {executions.map((execution) => (
                <Past key={execution.id} execution={execution} {...props} />
              ))}
            </ul>
            <MorePages query={query} />
          </div>
        );
      }}
    </Loaded>
  );
}

import "./history.css";

import { useInfiniteQuery } from "@tanstack/react-query";
import { Clock } from "lucide-react";
import { Link } from "wouter";
import { historyQuery, type HistoryOwner } from "../api/executions";
import type { Execution } from "../api/types";
import { TestsBadge } from "../assertions/TestResults";
import { describe, type Environments } from "../environments/useEnvironments";
import { Status } from "../response/Status";
import { EmptyState, Loaded } from "../ui/feedback";
import { formatDuration, formatTime } from "../ui/format";
import { MaskedText } from "../ui/MaskedText";
import { Method } from "../ui/Method";
import { MorePages } from "../ui/MorePages";

interface HistoryProps {
  owner: HistoryOwner;
  environments: Environments;
}

function Attempt({ execution, owner, environments }: HistoryProps & { execution: Execution }) {
  const { id, request, requestName, actor, startedAt, durationMs, outcome } = execution;
  return (
    <li>
      <Link className="link-row attempt" href={`/executions/${id}`}>
        <span>
          <Status short execution={execution} />
        </span>
        <span className="row">
          {owner.kind === "project" && <strong className="truncate">{requestName}</strong>}
          <Method method={request.method} />
          <code className="grow truncate">
            <MaskedText text={request.url.slice(0, 300)} />
          </code>
          <TestsBadge results={execution.assertions} />
        </span>
        <span className="soft small">{outcome !== "blocked" && formatDuration(durationMs)}</span>
        <span className="soft small truncate attempt-details">
          {formatTime(startedAt)} · {actor} · {describe(environments, execution)}
        </span>
      </Link>
    </li>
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
                <Attempt key={execution.id} execution={execution} {...props} />
              ))}
            </ul>
            <MorePages query={query} />
          </div>
        );
      }}
    </Loaded>
  );
}

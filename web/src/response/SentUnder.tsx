import type { Execution } from "../api/types";
import { describeEnvironments, type Environments } from "../environments/useEnvironments";
import { useReleaseName } from "../request/choices";
import { formatTime } from "../ui/format";

/** The environments, release and tags of an execution, and the machine that it left from, as a line of text. */
export function useSentUnder(execution: Execution, environments: Environments) {
  const { tags = [], via, actor } = execution;
  const parts = [
    describeEnvironments(environments, execution),
    useReleaseName(execution.projectId, execution.releaseId),
    tags.length > 0 && `Tags: ${tags.join(", ")}`,
    via === "me" && `From ${actor}'s machine`,
  ];
  return parts.filter(Boolean).join(" · ");
}

export function SentUnder({ execution, environments }: { execution: Execution; environments: Environments }) {
  const line = useSentUnder(execution, environments);
  return <span title={`${line}\n${formatTime(execution.startedAt)}`}>{line}</span>;
}

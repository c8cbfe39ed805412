import { useQuery } from "@tanstack/react-query";
import { releasesQuery } from "../api/releases";
import type { Execution } from "../api/types";
import { describe, type Environments } from "../environments/useEnvironments";
import { formatTime } from "../ui/format";

function useReleaseName({ projectId, releaseId }: Execution) {
  const releases = useQuery({ ...releasesQuery(projectId), enabled: Boolean(releaseId) }).data;
  if (!releaseId || !releases) return undefined;

  const release = releases.find(({ id }) => id === releaseId);
  return release ? `Release ${release.version}` : "Deleted release";
}

/** The environments, release and tags of an execution, and the machine that it left from, as a line of text. */
export function SentUnder({ execution, environments }: { execution: Execution; environments: Environments }) {
  const { tags = [], via, actor, startedAt } = execution;
  const parts = [
    describe(environments, execution),
    useReleaseName(execution),
    tags.length > 0 && `Tags: ${tags.join(", ")}`,
    via === "me" && `From ${actor}'s machine`,
  ];
  const line = parts.filter(Boolean).join(" · ");
  return <span title={`${line}\n${formatTime(startedAt)}`}>{line}</span>;
}

import { useQuery } from "@tanstack/react-query";
import { ArrowLeft } from "lucide-react";
import { Link } from "wouter";
import { executionQuery } from "../api/executions";
import { thingQuery } from "../api/things";
import type { Execution, Thing } from "../api/types";
import { useEnvironments } from "../environments/useEnvironments";
import { RequestOfExecution } from "../picking/RequestOfExecution";
import { ExecutionView } from "../response/ExecutionView";
import { useOwnRow } from "../runs/ownData";
import { RowValues } from "../runs/RowValues";
import { WorkspaceContext } from "../team/permissions";
import { linkTo } from "../things/kinds";
import { Loaded, Notice } from "../ui/feedback";
import { formatTime } from "../ui/format";
import { useTitle } from "../ui/hooks";
import { asLeft } from "../ui/search";
import { ExecutionActions } from "./ExecutionActions";
import { SourceBadges, SourceLinks } from "./ExecutionSource";
import { PrivateBadge } from "./PrivateBadge";
import { RecordHeader } from "./RecordHeader";
import { useSource } from "./source";

function OwnRowNotice({ execution }: { execution: Execution }) {
  const row = useOwnRow(execution);
  if (!row) return null;
  return (
    <Notice tone="plain" title={`Row ${row.number} of your data file`}>
      <RowValues cells={row.cells} />
    </Notice>
  );
}

function Record({ execution, project }: { execution: Execution; project: Thing }) {
  const environments = useEnvironments(project.workspaceId, project.id);
  const source = useSource(execution);
  useTitle(`${execution.requestName} in history`);

  const listPath = execution.runId ? `/runs/${execution.runId}` : linkTo(project, "history");
  const badges = (
    <>
      {source && <SourceBadges execution={execution} source={source} />}
      <PrivateBadge execution={execution} />
    </>
  );

  return (
    <WorkspaceContext value={project.workspaceId}>
      <RecordHeader
        project={project}
        title={execution.requestName}
        badges={badges}
        details={`${formatTime(execution.startedAt)} · ${execution.actor}`}
      >
        <Link className="button ghost" href={asLeft(listPath)}>
          <ArrowLeft /> {execution.runId ? "Its run" : "History"}
        </Link>
        {source && <SourceLinks execution={execution} source={source} />}
        {source && <ExecutionActions execution={execution} source={source} project={project} />}
      </RecordHeader>
      <div className="fill execution-page">
        <RequestOfExecution execution={execution}>
          <ExecutionView
            execution={execution}
            environments={environments}
            notice={<OwnRowNotice execution={execution} />}
          />
        </RequestOfExecution>
      </div>
    </WorkspaceContext>
  );
}

function InProject({ execution }: { execution: Execution }) {
  return (
    <Loaded query={useQuery(thingQuery(execution.projectId))}>
      {(project) => <Record execution={execution} project={project} />}
    </Loaded>
  );
}

export function ExecutionPage({ id }: { id: string }) {
  return <Loaded query={useQuery(executionQuery(id))}>{(execution) => <InProject execution={execution} />}</Loaded>;
}

import { useQuery } from "@tanstack/react-query";
import { ArrowLeft, Trash2 } from "lucide-react";
import { Link } from "wouter";
import { navigate } from "wouter/use-browser-location";
import { deleteExecution, executionQuery } from "../api/executions";
import { thingQuery } from "../api/things";
import type { Execution, Thing } from "../api/types";
import { useEnvironments } from "../environments/useEnvironments";
import { RequestOfExecution } from "../picking/RequestOfExecution";
import { ExecutionView } from "../response/ExecutionView";
import { may } from "../team/roles";
import { useAncestors } from "../things/ancestors";
import { linkTo } from "../things/kinds";
import { Breadcrumbs } from "../things/PageHeader";
import { IconButton } from "../ui/Button";
import { confirm } from "../ui/dialogs";
import { Loaded } from "../ui/feedback";
import { formatTime } from "../ui/format";
import { useTitle } from "../ui/hooks";
import { SourceBadges, SourceLinks } from "./ExecutionSource";

function Record({ execution, project }: { execution: Execution; project: Thing }) {
  const environments = useEnvironments(project.workspaceId, project.id);
  const ancestors = useAncestors(project);
  const projectHistory = linkTo(project, "history");
  useTitle(`${execution.requestName} in history`);

  const remove = () =>
    confirm(
      "Delete this record?",
      "It is taken out of the project's history for everyone. It cannot be undone.",
      "Delete",
      async () => {
        await deleteExecution(execution.id);
        navigate(projectHistory, { replace: true });
      },
    );

  return (
    <>
      <header className="page-header row">
        <div className="row grow">
          <Breadcrumbs things={[...ancestors, project]} />
          <h1 className="truncate">{execution.requestName}</h1>
          <SourceBadges execution={execution} />
          <span className="soft truncate">
            {formatTime(execution.startedAt)} · {execution.actor}
          </span>
        </div>
        <Link className="button ghost" href={execution.runId ? `/runs/${execution.runId}` : projectHistory}>
          <ArrowLeft /> {execution.runId ? "Its run" : "Project history"}
        </Link>
        <SourceLinks execution={execution} />
        {may("editor", project.workspaceId) && <IconButton icon={Trash2} label="Delete this record" onClick={remove} />}
      </header>
      <div className="fill execution-page">
        <RequestOfExecution execution={execution}>
          <ExecutionView execution={execution} environments={environments} />
        </RequestOfExecution>
      </div>
    </>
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

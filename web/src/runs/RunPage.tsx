import "./runs.css";

import { useQuery } from "@tanstack/react-query";
import { ArrowLeft, Square } from "lucide-react";
import { useRef, type ReactNode } from "react";
import { Link } from "wouter";
import { cancelRun, runQuery, stopRunNow } from "../api/runs";
import { thingQuery } from "../api/things";
import type { Run, Thing } from "../api/types";
import { RecordHeader } from "../history/RecordHeader";
import { WarningNotices } from "../preview/WarningNotices";
import { may } from "../team/permissions";
import { linkTo } from "../things/kinds";
import { Button } from "../ui/Button";
import { Badge, ErrorNotice, Loaded } from "../ui/feedback";
import { formatDuration, formatTime } from "../ui/format";
import { useTitle } from "../ui/hooks";
import { attempt } from "../ui/toasts";
import { FailedRequests } from "./FailedRequests";
import { RunEnding } from "./RunEnding";
import { RunResults } from "./RunResults";
import { RunStatus } from "./RunStatus";

interface FigureProps {
  title: string;
  value: string | number;
  /** Badges beside the value. */
  children?: ReactNode;
}

function Figure({ title, value, children }: FigureProps) {
  return (
    <div>
      <dt>{title}</dt>
      <dd className="row wrap">
        {value} {children}
      </dd>
    </div>
  );
}

function Progress({ run }: { run: Run }) {
  const { status, counts, planned, iterations, startedAt, finishedAt } = run;
  const { executions, skipped, assertions, failedAssertions } = counts;
  // A script that jumps back can take a run past what was planned.
  const total = Math.max(planned, executions);
  return (
    <div className="stack panel">
      <dl className="columns run-figures">
        <Figure title="Requests" value={executions < total ? `${executions} of ${total}` : executions}>
          <FailedRequests run={run} />
        </Figure>
        {skipped > 0 && <Figure title="Skipped" value={skipped} />}
        <Figure title="Tests" value={assertions}>
          {failedAssertions > 0 && <Badge tone="bad">{failedAssertions} failed</Badge>}
        </Figure>
        <Figure title="Iterations" value={iterations} />
        <Figure
          title="Time"
          value={finishedAt ? formatDuration(Date.parse(finishedAt) - Date.parse(startedAt)) : "…"}
        />
      </dl>
      {status === "running" && (
        <progress className="run-progress" aria-label="Requests done" value={executions} max={total} />
      )}
    </div>
  );
}

function Report({ run, project, error }: { run: Run; project: Thing; error: Error | null }) {
  const mayStop = may("runner", project.workspaceId);
  const outcome = useRef<HTMLSpanElement>(null);
  useTitle(`Run of ${run.name}`);

  // Each of the two buttons goes once it has worked, and would take the focus with it.
  function cancel() {
    outcome.current?.focus();
    attempt(cancelRun(run.id));
  }

  function stopNow() {
    outcome.current?.focus();
    attempt(stopRunNow(run.id));
  }

  return (
    <>
      <RecordHeader
        project={project}
        title={`Run of ${run.name}`}
        badges={
          <span ref={outcome} className="row" role="status" aria-label="Outcome" tabIndex={-1}>
            <RunStatus run={run} />
          </span>
        }
        details={`${formatTime(run.startedAt)} · ${run.actor}`}
      >
        <Link className="button ghost" href={linkTo(project, "runs")}>
          <ArrowLeft /> All runs
        </Link>
        {run.status === "running" && mayStop && (
          <Button icon={Square} onClick={cancel}>
            Cancel the run
          </Button>
        )}
      </RecordHeader>
      <div className="tab-panel execution-page">
        <div className="stack padded">
          <ErrorNotice title="This may be out of date" error={error} />
          <Progress run={run} />
          <RunEnding run={run} mayStop={mayStop} onStopNow={stopNow} />
          <WarningNotices warnings={run.warnings} />
          <RunResults run={run} />
        </div>
      </div>
    </>
  );
}

function InProject({ run, error }: { run: Run; error: Error | null }) {
  return (
    <Loaded query={useQuery(thingQuery(run.projectId))}>
      {(project) => <Report run={run} project={project} error={error} />}
    </Loaded>
  );
}

export function RunPage({ id }: { id: string }) {
  const query = useQuery(runQuery(id));
  return <Loaded query={query}>{(run) => <InProject run={run} error={query.error} />}</Loaded>;
}

import "./runs.css";

import { useInfiniteQuery } from "@tanstack/react-query";
import { Play } from "lucide-react";
import { Link } from "wouter";
import { isUnfinished, runsQuery } from "../api/runs";
import type { Run } from "../api/types";
import type { ScopeProps } from "../scope/panels";
import { useMay } from "../team/permissions";
import { Button } from "../ui/Button";
import { openDialog } from "../ui/dialogs";
import { Badge } from "../ui/feedback";
import { count, formatTime } from "../ui/format";
import { Listing } from "../ui/Listing";
import { failedCountOf } from "./FailedRequests";
import { RunDialog } from "./RunDialog";
import { reasonOf } from "./RunEnding";
import { RunStatus } from "./RunStatus";

const ABOUT =
  "A run sends the saved requests of the project or a folder in order, on the server, and checks their tests.";

function PastRun({ run }: { run: Run }) {
  const { executions, failed } = run.counts;
  const reason = reasonOf(run);
  return (
    <li>
      <Link className="row wrap link-row past-run" href={`/runs/${run.id}`}>
        <span className="run-status">
          <RunStatus run={run} />
        </span>
        <strong>{run.name}</strong>
        <span className="grow soft">
          {count(executions, "request")}
          {failed > 0 && `, ${failedCountOf(run)}`}
          {isUnfinished(run) && " so far"}
          {reason && ` · ${reason}`}
        </span>
        {run.warnings.length > 0 && <Badge tone="warn">{count(run.warnings.length, "warning")}</Badge>}
        <span className="soft small">
          {formatTime(run.startedAt)} · {run.actor}
        </span>
      </Link>
    </li>
  );
}

export function RunsTab({ scope }: ScopeProps<"project">) {
  const query = useInfiniteQuery(runsQuery(scope.id));
  const start = useMay("runner") && (
    <Button icon={Play} onClick={() => openDialog(<RunDialog target={scope} />)}>
      Run the project
    </Button>
  );
  return (
    <Listing query={query} icon={Play} title="Runs" none="No runs yet" about={ABOUT} action={start}>
      {(runs) => (
        <ul className="boxed-list" aria-label="Runs">
          {runs.map((run) => (
            <PastRun key={run.id} run={run} />
          ))}
        </ul>
      )}
    </Listing>
  );
}

import clsx from "clsx";
import type { ReactNode } from "react";
import { Link } from "wouter";
import type { Execution } from "../api/types";
import { useEnvironments } from "../environments/useEnvironments";
import { PrivateBadge } from "../history/PrivateBadge";
import { useSentUnder } from "../response/SentUnder";
import { Status } from "../response/Status";
import { phasesOf } from "../timing/Phases";
import { formatDuration, formatSize, formatTime } from "../ui/format";
import { MaskedText } from "../ui/MaskedText";
import { Sentence } from "../ui/Sentence";

export interface Side {
  execution: Execution;
  workspaceId: string;
}

interface Fact {
  title: string;
  shown: ReactNode;
  /** Two facts are marked if this differs. Timings always do, and have none. */
  comparedBy?: string;
}

const NONE = <span className="soft">None</span>;

function timingOf({ outcome, durationMs, timings }: Execution) {
  if (outcome === "blocked") return NONE;

  const phases = timings ? phasesOf(timings) : [];
  const parts = phases.flatMap(({ title, ms }) => (ms === null ? [] : [`${title} ${formatDuration(ms)}`]));
  return (
    <>
      {formatDuration(durationMs)}
      <p className="row wrap soft small compare-phases">
        {parts.map((part) => (
          <span key={part}>{part}</span>
        ))}
      </p>
    </>
  );
}

function statusOf(execution: Execution) {
  return (
    <>
      <Status execution={execution} />
      {execution.error && (
        <p className="small">
          <Sentence text={execution.error.message} />
        </p>
      )}
    </>
  );
}

function useFacts({ execution, workspaceId }: Side): Fact[] {
  const { folders, requestName, actor, outcome, error, response } = execution;
  const sentUnder = useSentUnder(execution, useEnvironments(workspaceId, execution.projectId));
  const name = [...folders, requestName].join(" / ");
  const size = response && `${response.truncated ? "Cut off at " : ""}${formatSize(response.size)}`;
  const hops = (response?.redirects ?? []).map(({ status, url }) => `${status} ${url}`).join("\n");

  return [
    { title: "Request", shown: name, comparedBy: name },
    { title: "Sent by", shown: actor, comparedBy: actor },
    { title: "Sent under", shown: sentUnder, comparedBy: sentUnder },
    { title: "Status", shown: statusOf(execution), comparedBy: [outcome, response?.status, error?.message].join() },
    { title: "Redirects", shown: hops ? <MaskedText text={hops} /> : NONE, comparedBy: hops },
    { title: "Size", shown: size ?? NONE, comparedBy: String(response?.size) },
    { title: "Time", shown: timingOf(execution) },
  ];
}

function Heading({ execution, className, sign }: { execution: Execution; className: string; sign: string }) {
  return (
    <th scope="col">
      <span className="row wrap">
        <Link className={className} href={`/executions/${execution.id}`}>
          {sign} {formatTime(execution.startedAt)}
        </Link>
        <PrivateBadge execution={execution} />
      </span>
    </th>
  );
}

export function Summary({ left, right }: { left: Side; right: Side }) {
  const leftFacts = useFacts(left);
  const rightFacts = useFacts(right);

  return (
    <div className="table-frame">
      <table className="table compare-summary" aria-label="Summary">
        <thead>
          <tr>
            <th scope="col">Sent</th>
            <Heading execution={left.execution} className="diff-before" sign="−" />
            <Heading execution={right.execution} className="diff-after" sign="+" />
          </tr>
        </thead>
        <tbody>
          {leftFacts.map((fact, index) => {
            const other = rightFacts[index];
            const differs = fact.comparedBy !== other?.comparedBy;
            const isBlank = !differs && fact.comparedBy === "";
            return (
              <tr key={fact.title} className={clsx({ differs })} hidden={isBlank}>
                <th scope="row">
                  {fact.title} {differs && <span title="These differ">≠</span>}
                </th>
                <td>{fact.shown}</td>
                <td>{other?.shown}</td>
              </tr>
            );
          })}
        </tbody>
      </table>
    </div>
  );
}

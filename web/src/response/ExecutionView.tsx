import "./response.css";

import { useState, type ReactNode } from "react";
import type { Execution } from "../api/types";
import { TestsBadge } from "../assertions/TestResults";
import { describe, type Environments } from "../environments/useEnvironments";
import { Notice } from "../ui/feedback";
import { formatDuration, formatSize, formatTime } from "../ui/format";
import { Sentence } from "../ui/Sentence";
import { Tabs } from "../ui/Tabs";
import { Status } from "./Status";
import { executionTabs } from "./tabs";

interface ExecutionViewProps {
  execution: Execution;
  environments: Environments;
  /** Ways to mend what blocked it, shown in place of the error's message where the request is at hand. */
  fixes?: ReactNode;
}

/** One attempt, fresh or from history. */
export function ExecutionView({ execution, environments, fixes }: ExecutionViewProps) {
  const [tab, setTab] = useState<string>();
  const { response, warnings, durationMs, startedAt } = execution;
  return (
    <div className="fill execution">
      <div className="row summary" role="status" aria-label="Outcome">
        <Status execution={execution} />
        {execution.outcome !== "blocked" && <span className="nowrap">{formatDuration(durationMs)}</span>}
        {response && <span className="nowrap">{formatSize(response.size)}</span>}
        <TestsBadge results={execution.assertions} />
        <span className="grow truncate soft small" title={formatTime(startedAt)}>
          {describe(environments, execution)}
        </span>
      </div>
      {warnings.length > 0 && (
        <div className="warnings">
          <Notice tone="warn">
            {warnings.map(({ message }, index) => (
              <p key={index}>
                <Sentence text={message} />
              </p>
            ))}
          </Notice>
        </div>
      )}
      <Tabs
        label="Parts of the result"
        tabs={executionTabs}
        props={{ execution, fixes }}
        value={tab}
        onChange={setTab}
      />
    </div>
  );
}

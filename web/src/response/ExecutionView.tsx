import "./response.css";

import { useState, type ReactNode } from "react";
import type { Execution, Warning } from "../api/types";
import { TestsBadge } from "../assertions/TestResults";
import type { Environments } from "../environments/useEnvironments";
import { WarningNotices } from "../preview/WarningNotices";
import { ConsoleWarning } from "../scripts/Console";
import { count, formatDuration, formatSize } from "../ui/format";
import { Tabs } from "../ui/Tabs";
import { LateFailure } from "./Failure";
import { OTHER_SENDERS } from "./OtherRequests";
import { SentUnder } from "./SentUnder";
import { Status, StatusCode } from "./Status";
import { executionTabs } from "./tabs";

interface ExecutionViewProps {
  execution: Execution;
  environments: Environments;
  /** Ways to mend what blocked it, shown in place of the error's message where the request is at hand. */
  fixes?: ReactNode;
  /** Stands above its warnings. */
  notice?: ReactNode;
  firstTab?: string;
}

/** The line under the messages tells of the close, and has the host's reason too. */
const repeatsClose = ({ message }: Warning) => /^The \w+ closed the WebSocket with the code/.test(message);

/** One attempt, fresh or from history. */
export function ExecutionView({ execution, environments, fixes, notice, firstTab }: ExecutionViewProps) {
  const [tab, setTab] = useState(firstTab);
  const { response, durationMs, otherRequests } = execution;
  const warnings = execution.warnings.filter((warning) => !repeatsClose(warning));
  // A WebSocket's body is a list that hushpost makes, so its size says nothing about the host.
  const hasSize = response && response.stream !== "websocket";
  return (
    <div className="fill execution">
      <div className="row summary" role="status" aria-label="Outcome">
        <Status execution={execution} />
        {response && execution.outcome !== "completed" && (
          <StatusCode status={response.status} reason={response.reason} />
        )}
        {execution.outcome !== "blocked" && <span className="nowrap">{formatDuration(durationMs)}</span>}
        {hasSize && <span className="nowrap">{formatSize(response.size)}</span>}
        <TestsBadge results={execution.assertions} />
        {otherRequests > 0 && (
          <span className="nowrap soft" title={`Sent for this one, ${OTHER_SENDERS}`}>
            {count(otherRequests, "other request")} sent
          </span>
        )}
        <span className="grow truncate soft small">
          <SentUnder execution={execution} environments={environments} />
        </span>
      </div>
      <div className="stack tight warnings">
        {notice}
        <LateFailure execution={execution} />
        <WarningNotices warnings={warnings} />
        {tab !== "console" && <ConsoleWarning execution={execution} onOpen={() => setTab("console")} />}
      </div>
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

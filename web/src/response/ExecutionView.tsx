import "./response.css";

import { useState, type ReactNode } from "react";
import type { Execution, Warning } from "../api/types";
import type { Environments } from "../environments/useEnvironments";
import { SaveExampleButton } from "../examples/SaveExampleButton";
import { WarningNotices } from "../preview/WarningNotices";
import { ConsoleWarning } from "../scripts/Console";
import { Tabs } from "../ui/Tabs";
import { LateFailure } from "./Failure";
import { Outcome } from "./Outcome";
import { executionTabs } from "./tabs";

interface ExecutionViewProps {
  execution: Execution;
  environments: Environments;
  /** Ways to mend what blocked it, shown in place of the error's message where the request is at hand. */
  fixes?: ReactNode;
  /** Stands above its warnings. */
  notice?: ReactNode;
  firstTab?: string;
  /** It stands where a fresh response would, and is from history. */
  showsAge?: boolean;
}

/** The line under the messages tells of the close, and has the host's reason too. */
const repeatsClose = ({ message }: Warning) => /^The \w+ closed the WebSocket with the code/.test(message);

/** One attempt, fresh or from history. */
export function ExecutionView({ execution, environments, fixes, notice, firstTab, showsAge }: ExecutionViewProps) {
  const [tab, setTab] = useState(firstTab);
  const warnings = execution.warnings.filter((warning) => !repeatsClose(warning));
  return (
    <div className="fill execution">
      <div className="row summary">
        <Outcome execution={execution} environments={environments} showsAge={showsAge} />
        <SaveExampleButton execution={execution} />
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

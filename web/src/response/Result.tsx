import type { Execution } from "../api/types";
import { connectorFixes } from "../connector/fixes";
import { Problems } from "../preview/Problems";
import { ProgressView } from "../progress/ProgressView";
import { useProgress } from "../progress/store";
import { ApprovalNotice } from "../request/ApprovalNotice";
import { updateSending } from "../request/sending";
import type { OpenRequest } from "../request/useOpenRequest";
import { ErrorNotice, Notice } from "../ui/feedback";
import { ExecutionView } from "./ExecutionView";
import { LastResponse } from "./LastResponse";

const RECOVERED = (
  <Notice tone="plain">The connection to the hushpost server was lost on the way. This result is from history.</Notice>
);

/** What stands in the place of the error's message. */
function fixesFor(execution: Execution, open: OpenRequest) {
  const { approvalId, error } = execution;
  if (approvalId && approvalId === open.sending.asked?.approvalId) {
    return <ApprovalNotice approvalId={approvalId} open={open} />;
  }

  const blockedBy = error?.code === "unresolved_variable" ? error.names : [];
  const stillUnresolved = open.preview.data?.unresolved.filter(({ name }) => blockedBy.includes(name)) ?? [];
  if (stillUnresolved.length > 0) return <Problems preview={{ unresolved: stillUnresolved, errors: [] }} />;
  return connectorFixes(execution, open);
}

/** Its views are loaded together, so that one can hand the focus to the next. */
export function Result(open: OpenRequest) {
  const { request, sending, environments } = open;
  const { error, execution, wasRecovered, progressTab } = sending;
  const progress = useProgress(request.id);

  if (progress && !error) {
    const chooseTab = (tab: string) => updateSending(request.id, { progressTab: tab });
    return (
      <ProgressView
        progress={progress}
        started={sending.started}
        environments={environments}
        tab={progressTab}
        onTabChange={chooseTab}
      />
    );
  }
  if (error) {
    return (
      <div className="padded">
        <ErrorNotice title="There is no result. Your edits are still here." error={error} />
      </div>
    );
  }
  if (!execution) return <LastResponse {...open} />;
  return (
    <ExecutionView
      execution={execution}
      environments={environments}
      notice={wasRecovered && RECOVERED}
      firstTab={progressTab}
      fixes={fixesFor(execution, open)}
    />
  );
}

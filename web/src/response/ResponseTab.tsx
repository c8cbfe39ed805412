import type { Execution } from "../api/types";
import { connectorFixes } from "../connector/fixes";
import { Problems } from "../preview/Problems";
import { isOpenWebSocket, useProgress, useProgressStore } from "../progress/store";
import { ApprovalNotice } from "../request/ApprovalNotice";
import { updateSending } from "../request/sending";
import type { OpenRequest } from "../request/useOpenRequest";
import { useMay } from "../team/roles";
import { ErrorNotice, Notice } from "../ui/feedback";
import { lazyPart } from "../ui/lazy";

const ProgressView = lazyPart(() => import("../progress/ProgressView"), "ProgressView");
const Composer = lazyPart(() => import("../websocket/Composer"), "Composer");
const ExecutionView = lazyPart(() => import("./ExecutionView"), "ExecutionView");
const LastResponse = lazyPart(() => import("./LastResponse"), "LastResponse");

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

function Result(open: OpenRequest) {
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
  if (error)
    return (
      <div className="padded">
        <ErrorNotice title="There is no result. Your edits are still here." error={error} />
      </div>
    );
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

export function ResponseTab(open: OpenRequest) {
  const mayEdit = useMay("editor");
  // The URL may have been edited since the connection was opened.
  const isConnected = useProgressStore((all) => isOpenWebSocket(all[open.request.id]));
  return (
    <div className="fill">
      <div className="fill">
        <Result {...open} />
      </div>
      {mayEdit && (open.isWebSocket || isConnected) && <Composer {...open} />}
    </div>
  );
}

import { SendHorizontal } from "lucide-react";
import type { Execution } from "../api/types";
import { connectorFixes } from "../connector/fixes";
import { viaSentences } from "../connector/via";
import { Problems } from "../preview/Problems";
import { isOpenWebSocket, useProgress, useProgressStore } from "../progress/store";
import { ApprovalNotice } from "../request/ApprovalNotice";
import { updateSending } from "../request/sending";
import type { OpenRequest } from "../request/useOpenRequest";
import { useMay } from "../team/roles";
import { EmptyState, ErrorNotice, Notice } from "../ui/feedback";
import { MOD } from "../ui/hooks";
import { lazyPart } from "../ui/lazy";

const ProgressView = lazyPart(() => import("../progress/ProgressView"), "ProgressView");
const Composer = lazyPart(() => import("../websocket/Composer"), "Composer");
const ExecutionView = lazyPart(() => import("./ExecutionView"), "ExecutionView");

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
  const { request, sending, environments, isWebSocket } = open;
  const { error, execution, wasRecovered, progressTab } = sending;
  const progress = useProgress(request.id);
  const maySend = useMay("runner");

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
  if (!execution) {
    return (
      <EmptyState icon={SendHorizontal} title="No response yet">
        {maySend ? (
          <>
            Press {isWebSocket ? "Connect" : "Send"} or <kbd>{MOD} Enter</kbd>. {viaSentences[open.sendFrom.via]}
          </>
        ) : (
          "Sending takes the runner role. What others have sent is in History."
        )}
      </EmptyState>
    );
  }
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

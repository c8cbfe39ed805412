import { SendHorizontal } from "lucide-react";
import { connectorFixes } from "../connector/fixes";
import { Problems } from "../preview/Problems";
import type { OpenRequest } from "../request/useOpenRequest";
import { useMay } from "../team/roles";
import { EmptyState, ErrorNotice, Loading } from "../ui/feedback";
import { MOD } from "../ui/hooks";
import { ExecutionView } from "./ExecutionView";

export function ResponseTab(open: OpenRequest) {
  const { sending, environments, preview } = open;
  const { busy, error, execution } = sending;
  const maySend = useMay("runner");
  if (busy) return <Loading />;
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
            Press Send or <kbd>{MOD} Enter</kbd>. The request leaves from the hushpost server, not from this browser.
          </>
        ) : (
          "Sending takes the runner role. What others have sent is in History."
        )}
      </EmptyState>
    );
  }
  const blockedBy = execution.error?.code === "unresolved_variable" ? execution.error.names : [];
  const stillUnresolved = preview.data?.unresolved.filter(({ name }) => blockedBy.includes(name)) ?? [];
  return (
    <ExecutionView
      execution={execution}
      environments={environments}
      fixes={
        stillUnresolved.length > 0 ? (
          <Problems preview={{ unresolved: stillUnresolved, errors: [] }} />
        ) : (
          connectorFixes(execution, open)
        )
      }
    />
  );
}

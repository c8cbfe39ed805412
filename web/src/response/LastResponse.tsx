import { useQuery } from "@tanstack/react-query";
import { SendHorizontal } from "lucide-react";
import { hasStatus } from "../api/client";
import { executionQuery, ownLatestQuery } from "../api/executions";
import { isScratch } from "../api/scratch";
import { viaSentences } from "../connector/via";
import type { OpenRequest } from "../request/useOpenRequest";
import { rememberedExecution } from "../scratch/lastResponse";
import { useMay } from "../team/permissions";
import { EmptyState, Loaded } from "../ui/feedback";
import { MOD } from "../ui/shortcuts";
import { ExecutionView } from "./ExecutionView";

function NoResponse({ isWebSocket, sendFrom }: OpenRequest) {
  const maySend = useMay("runner");
  return (
    <EmptyState icon={SendHorizontal} title="No response yet">
      {maySend ? (
        <>
          Press {isWebSocket ? "Connect" : "Send"} or <kbd>{MOD} Enter</kbd>. {viaSentences[sendFrom.via]}
        </>
      ) : (
        "Sending takes the runner role. What others have sent is in History."
      )}
    </EmptyState>
  );
}

/** It was deleted, or the user's limits keep them from it. */
const isOutOfReach = (error: unknown) => hasStatus(error, 404) || hasStatus(error, 403);

function Stored({ executionId, open }: { executionId: string; open: OpenRequest }) {
  const query = useQuery(executionQuery(executionId));

  if (isOutOfReach(query.error)) return <NoResponse {...open} />;
  return (
    <Loaded query={query}>
      {(execution) => <ExecutionView showsAge execution={execution} environments={open.environments} />}
    </Loaded>
  );
}

function OfSavedRequest(open: OpenRequest) {
  const query = useQuery(ownLatestQuery(open.request.id));

  if (isOutOfReach(query.error)) return <NoResponse {...open} />;
  return (
    <Loaded query={query}>
      {(executionId) => (executionId ? <Stored executionId={executionId} open={open} /> : <NoResponse {...open} />)}
    </Loaded>
  );
}

/** The user's own last execution, from history, while this page has no result of its own. */
export function LastResponse(open: OpenRequest) {
  const { id } = open.request;
  if (!isScratch(id)) return <OfSavedRequest {...open} />;

  const executionId = rememberedExecution(id);
  return executionId ? <Stored executionId={executionId} open={open} /> : <NoResponse {...open} />;
}

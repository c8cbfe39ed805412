import type { Execution } from "../api/types";
import { TestsBadge } from "../assertions/TestResults";
import type { Environments } from "../environments/useEnvironments";
import { pickedStatus } from "../picking/checks";
import { ValueMenu } from "../picking/ValueMenu";
import { count, formatDuration, formatSize } from "../ui/format";
import { Age } from "./Age";
import { OTHER_SENDERS } from "./OtherRequests";
import { SentUnder } from "./SentUnder";
import { Status, StatusCode } from "./Status";

interface OutcomeProps {
  execution: Execution;
  environments: Environments;
  showsAge?: boolean;
}

/** An execution in one line. */
export function Outcome({ execution, environments, showsAge }: OutcomeProps) {
  const { outcome, response, durationMs, otherRequests } = execution;
  // A WebSocket's body is a list that hushpost makes, so its size says nothing about the host.
  const hasSize = response && response.stream !== "websocket";

  return (
    <div className="row wrap grow outcome" role="status" aria-label="Outcome">
      {(!response || outcome !== "completed") && <Status execution={execution} />}
      {response && (
        <ValueMenu picked={pickedStatus(response.status)}>
          <StatusCode status={response.status} reason={response.reason} />
        </ValueMenu>
      )}
      {outcome !== "blocked" && <span className="nowrap">{formatDuration(durationMs)}</span>}
      {hasSize && <span className="nowrap">{formatSize(response.size)}</span>}
      <TestsBadge results={execution.assertions} />
      {otherRequests > 0 && (
        <span className="nowrap soft" title={`Sent for this one, ${OTHER_SENDERS}`}>
          {count(otherRequests, "other request")} sent
        </span>
      )}
      {showsAge && <Age time={execution.startedAt} />}
      <span className="grow truncate soft small">
        <SentUnder execution={execution} environments={environments} />
      </span>
    </div>
  );
}

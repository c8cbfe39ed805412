import type { Execution, Warning } from "../api/types";
import { Notice } from "../ui/feedback";
import { Sentence } from "../ui/Sentence";
import { adviceFor } from "./advice";
import { wasCancelled, wasDisconnected } from "./endings";
import { OtherRequests } from "./OtherRequests";
import type { ExecutionProps } from "./tabs";

const FOR_STREAM_TIMEOUT =
  "“Timeout in milliseconds” in the request's Settings is how long a stream may be silent while you watch it, and how long it may go on while nobody does.";

function headingOf(execution: Execution) {
  const { outcome, error, otherRequests, response } = execution;
  if (wasCancelled(execution)) return "The send was cancelled";
  if (outcome === "blocked") return otherRequests === 0 ? "Nothing was sent" : "This request was not sent";
  if (error?.code === "script") return "A script failed";
  if (response?.stream) return error?.code === "timeout" ? "The stream timed out" : "The stream broke off";
  if (!response?.truncated) return "The request failed";

  // A redirect is kept without its body when the request that it led to fails.
  const isRedirect = response.status >= 300 && response.status < 400;
  return isRedirect ? "The request failed" : "The response did not arrive in full";
}

function lateAdviceFor(error: Warning, { response }: Execution) {
  if (error.code === "timeout" && response?.stream) return FOR_STREAM_TIMEOUT;
  // The usual advice is for a port that does not speak HTTP, and this one has answered.
  return error.code === "protocol" ? undefined : adviceFor(error);
}

/** Stands above the response of an execution that failed after one had begun to arrive. */
export function LateFailure({ execution }: { execution: Execution }) {
  const { error, response } = execution;
  if (!error || !response || wasDisconnected(execution)) return null;

  if (wasCancelled(execution)) {
    return (
      <Notice alert tone="plain">
        {adviceFor(error)}
      </Notice>
    );
  }

  return (
    <Notice alert tone="bad" title={headingOf(execution)}>
      <p className="breakable">
        <Sentence text={error.message} /> {lateAdviceFor(error, execution)}
      </p>
      <OtherRequests execution={execution} />
    </Notice>
  );
}

export function Failure({ execution, fixes }: ExecutionProps) {
  const { error } = execution;
  if (!error) return null;

  const advice = adviceFor(error);
  return (
    <div className="stack padded">
      <div className="stack tight" role="alert">
        <h2>{headingOf(execution)}</h2>
        {fixes ?? (
          <p className="breakable">
            <Sentence text={error.message} />
          </p>
        )}
        <OtherRequests execution={execution} />
      </div>
      {!fixes && advice && <Notice tone="plain">{advice}</Notice>}
    </div>
  );
}

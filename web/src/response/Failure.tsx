import type { Execution } from "../api/types";
import { Notice } from "../ui/feedback";
import { Sentence } from "../ui/Sentence";
import { adviceFor } from "./advice";
import { OtherRequests } from "./OtherRequests";
import type { ExecutionProps } from "./tabs";

function headingOf({ outcome, error, otherRequests }: Execution) {
  if (outcome !== "blocked") {
    return error?.code === "script" ? "A script failed" : "The request failed";
  }
  return otherRequests === 0 ? "Nothing was sent" : "This request was not sent";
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

import { OctagonX } from "lucide-react";
import { isUnfinished } from "../api/runs";
import type { Run, RunReason } from "../api/types";
import { Button } from "../ui/Button";
import { Notice } from "../ui/feedback";
import { Sentence } from "../ui/Sentence";

const reasons: Record<RunReason, string> = {
  cancelled: "someone cancelled it",
  server_stopped: "the server stopped",
  access_ended: "whoever started it lost access",
  not_stored: "a result could not be stored",
  timeout: "it ran out of time",
  too_many_jumps: "its scripts jumped too often",
  bail: "it stopped at the first failure",
};

/** Why a run ended before its last request, in a few words. */
export const reasonOf = (run: Run) => (run.reason ? reasons[run.reason] : undefined);

/** It does not take the place of Cancel, where a double click would cut off a write. */
function StopNow({ onClick }: { onClick: () => void }) {
  return (
    <div className="row wrap">
      <Button small icon={OctagonX} onClick={onClick}>
        Stop now
      </Button>
      <span className="small">Cuts it off. Its host may still carry it out.</span>
    </div>
  );
}

interface RunEndingProps {
  run: Run;
  mayStop: boolean;
  onStopNow: () => void;
}

export function RunEnding({ run, mayStop, onStopNow }: RunEndingProps) {
  const reason = reasonOf(run);
  if (!reason && !run.error) return null;

  if (isUnfinished(run)) {
    return (
      <Notice tone="warn" title={reason ? `Stopping: ${reason}` : "Stopping"}>
        <p>No further request starts. One that is in flight is counted when it ends.</p>
        {mayStop && run.status === "cancelled" && <StopNow onClick={onStopNow} />}
      </Notice>
    );
  }

  // The server's sentence for a plain cancel only repeats the title.
  const detail = run.reason === "cancelled" ? null : run.error;
  return (
    <Notice tone="warn" title={reason ? `Ended early: ${reason}` : "Ended early"}>
      {detail && (
        <p>
          <Sentence text={detail} />
        </p>
      )}
    </Notice>
  );
}

import { Button } from "../ui/Button";
import { InfoDialog } from "../ui/dialogs";
import { cancelProgress } from "./cancel";
import { MOST_UNDER_WAY } from "./limit";
import { useProgressStore, type Progress } from "./store";

function UnderWay({ progress: { request, isWebSocket, isCancelled } }: { progress: Progress }) {
  const action = isWebSocket ? "Disconnect" : "Cancel";
  return (
    <li className="row list-row">
      <span className="grow truncate">{request.name}</span>
      <Button
        small
        busy={isCancelled}
        aria-label={`${action} ${request.name}`}
        onClick={() => cancelProgress(request.id)}
      >
        {action}
      </Button>
    </li>
  );
}

/** Says why one more send was not started, and offers to end one of the others. */
export function TooManyDialog() {
  const all = Object.values(useProgressStore());
  const open = all.filter((progress): progress is Progress => progress?.connection === "open");
  return (
    <InfoDialog title="Nothing was sent">
      <p>
        A browser can follow {MOST_UNDER_WAY} sends at once, in all its tabs together. End one of them, then send again.
      </p>
      {open.length > 0 && (
        <ul className="boxed-list" aria-label="Under way in this tab">
          {open.map((progress) => (
            <UnderWay key={progress.request.id} progress={progress} />
          ))}
        </ul>
      )}
    </InfoDialog>
  );
}

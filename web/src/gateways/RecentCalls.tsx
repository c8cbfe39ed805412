import { updateThing } from "../api/things";
import type { Execution, Gateway } from "../api/types";
import { ENVIRONMENT_DELETED } from "../environments/deletedChoices";
import { environmentIdsOf } from "../environments/slots";
import type { Environments } from "../environments/useEnvironments";
import { Attempt } from "../history/Attempt";
import { isFiltering } from "../history/filter";
import { HistoryList } from "../history/HistoryList";
import { useHistory } from "../history/useHistory";
import { useMay } from "../team/permissions";
import { Button } from "../ui/Button";
import { Notice } from "../ui/feedback";
import { formatTime } from "../ui/format";
import { Section } from "../ui/Section";
import { Sentence } from "../ui/Sentence";
import { attempt } from "../ui/toasts";
import { CallActions } from "./CallActions";

/** A gateway whose environment was deleted reads as one that has none, so only its calls tell the two apart. */
function lacksEnvironment(gateway: Gateway, newest: Execution | undefined) {
  if (newest?.error?.code !== ENVIRONMENT_DELETED) return false;
  return Date.parse(newest.startedAt) > Date.parse(gateway.updatedAt);
}

function EnvironmentDeleted({ gateway }: { gateway: Gateway }) {
  const keepNone = () => attempt(updateThing(gateway, environmentIdsOf(gateway), gateway.revision));
  return (
    <Notice tone="bad" title="The last call was refused, since this gateway's environment was deleted">
      <p>It passes nothing on until that is restored, or an editor chooses another in Settings or keeps none.</p>
      {useMay("editor") && (
        <div>
          <Button small onClick={keepNone}>
            Keep none
          </Button>
        </div>
      )}
    </Notice>
  );
}

function Call({ gateway, execution }: { gateway: Gateway; execution: Execution }) {
  const { startedAt, actor, error, requestId, requestName } = execution;
  const matchedRequest = requestId !== gateway.id;
  const action = <CallActions gateway={gateway} execution={execution} />;

  return (
    <Attempt execution={execution} action={action}>
      <span className="soft small attempt-details">
        {formatTime(startedAt)} · {actor}
        {matchedRequest && ` · ${requestName}`}
        {error && " · "}
        {error && <Sentence text={error.message} />}
      </span>
    </Attempt>
  );
}

const EMPTY = <p className="soft">None yet. Each call appears here as it is made, a refused one too.</p>;

export function RecentCalls({ gateway, environments }: { gateway: Gateway; environments: Environments }) {
  const history = useHistory(gateway);
  const newest = isFiltering(history.filter) ? undefined : history.executions?.[0];

  const hint = gateway.allow === "saved" && "Once a refused call is saved as a request, calls like it go through.";
  return (
    <Section title="Recent calls" hint={hint}>
      {lacksEnvironment(gateway, newest) && <EnvironmentDeleted gateway={gateway} />}
      <HistoryList label="Calls" history={history} environments={environments} empty={EMPTY}>
        {(execution) => <Call gateway={gateway} execution={execution} />}
      </HistoryList>
    </Section>
  );
}

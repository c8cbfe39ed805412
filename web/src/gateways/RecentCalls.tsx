import { useInfiniteQuery } from "@tanstack/react-query";
import { useEffect } from "react";
import { historyQuery } from "../api/executions";
import { updateThing } from "../api/things";
import type { Execution, Gateway } from "../api/types";
import { ENVIRONMENT_DELETED } from "../environments/deletedChoices";
import { Attempt } from "../history/Attempt";
import { useMay } from "../team/roles";
import { Button } from "../ui/Button";
import { Loaded, Notice } from "../ui/feedback";
import { formatTime } from "../ui/format";
import { MorePages } from "../ui/MorePages";
import { Section } from "../ui/Section";
import { Sentence } from "../ui/Sentence";
import { attempt } from "../ui/toasts";
import { CallActions } from "./CallActions";
import { environmentIdsOf } from "./selection";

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
      <span className="soft small truncate attempt-details">
        {formatTime(startedAt)} · {actor}
        {matchedRequest && ` · ${requestName}`}
        {error && " · "}
        {error && <Sentence text={error.message} />}
      </span>
    </Attempt>
  );
}

export function RecentCalls({ gateway }: { gateway: Gateway }) {
  const query = useInfiniteQuery(historyQuery(gateway));
  const { data, hasNextPage, isFetching, isError, fetchNextPage } = query;
  const calls = data?.pages.flatMap((page) => page.items);

  // A page may be empty and still have a next one.
  const mustReadOn = data?.pages.at(-1)?.items.length === 0 && hasNextPage && !isFetching && !isError;
  useEffect(() => {
    if (mustReadOn) void fetchNextPage();
  }, [mustReadOn, fetchNextPage]);

  const hint = gateway.allow === "saved" && "Once a refused call is saved as a request, calls like it go through.";
  return (
    <Section title="Recent calls" hint={hint}>
      {lacksEnvironment(gateway, calls?.[0]) && <EnvironmentDeleted gateway={gateway} />}
      <Loaded query={{ data: calls, error: query.error, refetch: query.refetch }}>
        {(executions) =>
          executions.length === 0 ? (
            !hasNextPage && <p className="soft">None yet. Each call appears here as it is made, a refused one too.</p>
          ) : (
            <ul className="boxed-list" aria-label="Calls">
              {executions.map((execution) => (
                <Call key={execution.id} gateway={gateway} execution={execution} />
              ))}
            </ul>
          )
        }
      </Loaded>
      <MorePages query={query} />
    </Section>
  );
}

import { useInfiniteQuery } from "@tanstack/react-query";
import { useEffect } from "react";
import { itemsOf } from "../api/pages";
import { isUnfinished, runExecutionsQuery } from "../api/runs";
import type { Execution, Run, Warning } from "../api/types";
import { Attempt } from "../history/Attempt";
import { RequestName } from "../history/RequestName";
import { Badge, Loaded } from "../ui/feedback";
import { CheckField } from "../ui/fields";
import { MaskedText } from "../ui/MaskedText";
import { MorePages } from "../ui/MorePages";
import { changeSearch, useSearch } from "../ui/search";
import { Section } from "../ui/Section";
import { Sentence } from "../ui/Sentence";
import { placeInRun, useOwnRow } from "./ownData";
import { RowValues } from "./RowValues";

const FAILURES_SOUGHT = 50;

const failures = ({ assertions }: Execution) => assertions.filter(({ passed }) => !passed);

/** A request that was skipped or cancelled has an error too, but its badge says all of it. */
const isFailure = (error: Warning) => error.code !== "skipped" && error.code !== "cancelled";

const hasFailed = (execution: Execution) =>
  failures(execution).length > 0 || (execution.error !== null && isFailure(execution.error));

function Result({ execution, run }: { execution: Execution; run: Run }) {
  const { error } = execution;
  const ownRow = useOwnRow(execution);
  const place = placeInRun(execution, run.iterations, run.dataRows ?? 0);
  const heading = (
    <>
      {place && <Badge>{place}</Badge>}
      <RequestName execution={execution} />
    </>
  );
  return (
    <Attempt execution={execution} heading={heading}>
      {ownRow && hasFailed(execution) && (
        <span className="small attempt-details">
          <RowValues cells={ownRow.cells} />
        </span>
      )}
      {error && isFailure(error) && (
        <span className="small attempt-details run-failure">
          <Sentence text={error.message} />
        </span>
      )}
      {failures(execution).map(({ name, message }, index) => (
        <span key={index} className="small attempt-details run-failure">
          <MaskedText text={message ? `${name}: ${message}` : name} />
        </span>
      ))}
    </Attempt>
  );
}

export function RunResults({ run }: { run: Run }) {
  const onlyFailed = new URLSearchParams(useSearch()).get("only") === "failures";
  const setOnlyFailed = (ticked: boolean) => changeSearch({ only: ticked ? "failures" : undefined });
  const query = useInfiniteQuery(runExecutionsQuery(run));
  const executions = (itemsOf(query.data) ?? []).filter((each) => !onlyFailed || hasFailed(each));

  // The failures of a long run may lie many pages on.
  const seeking = onlyFailed && query.hasNextPage && executions.length < Math.min(run.counts.failed, FAILURES_SOUGHT);
  const { fetchNextPage, isFetching, isError, dataUpdatedAt } = query;
  useEffect(() => {
    if (seeking && !isFetching && !isError) void fetchNextPage();
  }, [seeking, isFetching, isError, dataUpdatedAt, fetchNextPage]);

  return (
    <Section title="Results" action={<CheckField label="Only failures" value={onlyFailed} onChange={setOnlyFailed} />}>
      <Loaded query={query}>
        {() => {
          if (executions.length === 0) {
            return <p className="soft">{isUnfinished(run) || seeking ? "None yet." : "None."}</p>;
          }
          return (
            <ul className="boxed-list" aria-label="Results">
              {executions.map((execution) => (
                <Result key={execution.id} execution={execution} run={run} />
              ))}
            </ul>
          );
        }}
      </Loaded>
      <MorePages query={query} label="Show more" />
    </Section>
  );
}

import "./history.css";

import { Columns2, SearchX } from "lucide-react";
import { Fragment, useState, type ReactNode } from "react";
import { navigate } from "wouter/use-browser-location";
import type { Execution } from "../api/types";
import { linkToComparison } from "../compare/link";
import type { Environments } from "../environments/useEnvironments";
import { Button, IconButton } from "../ui/Button";
import { EmptyState, Loaded, Loading } from "../ui/feedback";
import { formatList } from "../ui/format";
import { MorePages } from "../ui/MorePages";
import { Choosing } from "./Attempt";
import { conditionWords } from "./conditionWords";
import { isFiltering } from "./filter";
import { FilterBar } from "./FilterBar";
import { clearFilter, type HistoryState } from "./useHistory";

interface HistoryListProps {
  label: string;
  history: HistoryState;
  environments: Environments;
  /** Stands in place of the bar and the list while nothing has been sent. */
  empty: ReactNode;
  /** Gives an `Attempt`. */
  children: (execution: Execution) => ReactNode;
}

function NoMatch({ history: { filter, query }, environments }: Pick<HistoryListProps, "history" | "environments">) {
  const conditions = conditionWords(filter, environments).map(({ words }) => `“${words}”`);
  const all = filter.q ? [`the search “${filter.q}”`, ...conditions] : conditions;
  const searchesText = Boolean(filter.q ?? filter.url);

  return (
    <EmptyState
      icon={SearchX}
      title={query.hasNextPage ? "No match so far" : "Nothing matches"}
      action={<Button onClick={clearFilter}>Clear the filter</Button>}
    >
      <span className="breakable" role="status">
        No {query.hasNextPage && "recent "}execution fits {formatList(all) || "the filter"}.
        {searchesText && " Bodies, headers and masked text are not searched."}
      </span>
    </EmptyState>
  );
}

const PROMPTS = ["Choose two executions to compare.", "Choose one more.", "Two are chosen."];

function ChosenBar({ chosen }: { chosen: Execution[] }) {
  const [one, other] = chosen;
  return (
    <div className="row history-chosen">
      <span className="grow" role="status">
        {PROMPTS[chosen.length]}
      </span>
      <Button
        small
        variant="primary"
        disabled={!other}
        onClick={() => one && other && navigate(linkToComparison(one, other))}
      >
        Compare
      </Button>
    </div>
  );
}

/** Any history, with the bar that searches it and chooses two executions to compare. */
export function HistoryList({ label, history, environments, empty, children }: HistoryListProps) {
  const { filter, query, executions } = history;
  /** Absent unless the user is choosing. The filter may change in between the two. */
  const [chosen, setChosen] = useState<Execution[]>();

  // The bar waits for the first read, since an unused history has none.
  if (query.isPending && !isFiltering(filter)) return <Loading />;

  const isUnused = executions?.length === 0 && !isFiltering(filter) && !query.hasNextPage;
  if (isUnused) return empty;

  function toggle(execution: Execution) {
    const before = chosen ?? [];
    const others = before.filter(({ id }) => id !== execution.id);
    // A third takes the place of the second, so that the first can be compared with one after another.
    setChosen(others.length < before.length ? others : [...others.slice(0, 1), execution]);
  }

  const compareButton = (
    <IconButton
      icon={Columns2}
      label="Choose two to compare"
      aria-pressed={chosen !== undefined}
      onClick={() => setChosen(chosen ? undefined : [])}
    />
  );

  return (
    <div className="stack tight history">
      <FilterBar history={history} environments={environments} action={compareButton} />
      {chosen && <ChosenBar chosen={chosen} />}
      <Loaded query={{ data: executions, error: query.error, refetch: query.refetch }}>
        {(found) =>
          found.length === 0 ? (
            <NoMatch history={history} environments={environments} />
          ) : (
            <Choosing value={chosen && { chosen, toggle }}>
              <ul className="boxed-list" aria-label={label} aria-busy={query.isPlaceholderData}>
                {found.map((execution) => (
                  <Fragment key={execution.id}>{children(execution)}</Fragment>
                ))}
              </ul>
            </Choosing>
          )
        }
      </Loaded>
      {executions && <MorePages query={query} />}
    </div>
  );
}

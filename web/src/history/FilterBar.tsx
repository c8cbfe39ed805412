import { ListFilter, X } from "lucide-react";
import { Popover } from "radix-ui";
import { useRef, type ReactNode } from "react";
import type { Environments } from "../environments/useEnvironments";
import { Button } from "../ui/Button";
import { ReadOnly } from "../ui/readOnly";
import { changeSearch } from "../ui/search";
import { conditionWords } from "./conditionWords";
import type { FilterField } from "./filter";
import { FilterFields } from "./FilterFields";
import { SettlingInput } from "./SettlingInput";
import type { HistoryState } from "./useHistory";

interface FilterBarProps {
  history: HistoryState;
  environments: Environments;
  /** One more button, at the end. */
  action: ReactNode;
}

export function FilterBar({ history: { filter, executions = [] }, environments, action }: FilterBarProps) {
  const filterButton = useRef<HTMLButtonElement>(null);
  const conditions = conditionWords(filter, environments);

  function remove(field: FilterField) {
    filterButton.current?.focus();
    changeSearch({ [field]: undefined });
  }

  return (
    // Whoever may read a history may filter it.
    <ReadOnly value={false}>
      <div className="stack tight" role="search" aria-label="History">
        <div className="row">
          <SettlingInput
            type="search"
            label="Search history"
            placeholder="Search by name, method or URL"
            value={filter.q ?? ""}
            onChange={(q) => changeSearch({ q })}
          />
          <Popover.Root>
            <Popover.Trigger asChild>
              <Button ref={filterButton} icon={ListFilter}>
                Filter
              </Button>
            </Popover.Trigger>
            <Popover.Portal>
              <Popover.Content
                className="floating stack tight history-filter"
                aria-label="Filter"
                align="end"
                sideOffset={4}
                collisionPadding={8}
              >
                <FilterFields
                  filter={filter}
                  environments={environments}
                  actors={executions.map(({ actor }) => actor)}
                />
              </Popover.Content>
            </Popover.Portal>
          </Popover.Root>
          {action}
        </div>
        {conditions.length > 0 && (
          <div className="row wrap">
            {conditions.map(({ field, words }) => (
              <button
                key={field}
                type="button"
                className="chip history-condition"
                aria-label={`Remove ${words}`}
                onClick={() => remove(field)}
              >
                <span className="breakable">{words}</span>
                <X />
              </button>
            ))}
          </div>
        )}
      </div>
    </ReadOnly>
  );
}

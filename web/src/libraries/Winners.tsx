import type { UseQueryResult } from "@tanstack/react-query";
import { useState } from "react";
import type { Winners as Reply } from "../api/types";
import { NamesContext, useNamesFrom } from "../names/names";
import { Problems } from "../preview/Problems";
import { Explanation } from "../preview/VariablesInReach";
import { Loaded } from "../ui/feedback";
import { TextInput } from "../ui/fields";
import { LongList } from "../ui/LongList";
import { Section } from "../ui/Section";

function List({ winners: { variables, items, errors } }: { winners: Reply }) {
  const [filter, setFilter] = useState("");
  const all = variables ?? [];
  const matches = all.filter(({ name }) => name.toLowerCase().includes(filter.toLowerCase()));
  return (
    <NamesContext value={useNamesFrom(variables ? { variables } : undefined)}>
      <Problems preview={{ errors, unresolved: [] }} />
      <Section
        title="Winners"
        hint="Open a name to see why its other values lost. A secret shows a hint that changes with its value."
        action={
          <TextInput
            className="variable-filter"
            type="search"
            label="Filter names"
            placeholder="Filter"
            value={filter}
            onChange={setFilter}
          />
        }
      >
        {matches.length === 0 ? (
          <p className="soft">{all.length > 0 ? "No name matches." : "Nothing is defined here yet."}</p>
        ) : (
          <LongList items={matches}>
            {(variable) => (
              <Explanation
                key={variable.name}
                variable={{ ...variable, value: items[variable.name]?.hint ?? variable.value }}
              />
            )}
          </LongList>
        )}
      </Section>
    </NamesContext>
  );
}

/** Flat values as the server resolves them, each with its losers. */
export function Winners({ query }: { query: UseQueryResult<Reply> }) {
  return <Loaded query={query}>{(winners) => <List winners={winners} />}</Loaded>;
}

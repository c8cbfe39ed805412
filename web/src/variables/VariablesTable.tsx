import "./variables.css";

import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { variablesQuery } from "../api/variables";
import { Button } from "../ui/Button";
import { Loaded } from "../ui/feedback";
import { TextInput } from "../ui/fields";
import { Section } from "../ui/Section";
import { Table } from "../ui/Table";
import { NewVariableRow } from "./NewVariableRow";
import { VariableRow } from "./VariableRow";

/** Each row holds an editor, so a long list is shown a page at a time. */
const PAGE = 50;
const FILTER_FROM = 10;

const columns = [
  { title: "Enabled", untitled: true, width: 36 },
  { title: "Name", width: "32%" },
  { title: "Value" },
  { title: "Actions", untitled: true, width: 68 },
];

export function VariablesTable({ scopeId, hint }: { scopeId: string; hint: string }) {
  const query = useQuery(variablesQuery(scopeId));
  const [filter, setFilter] = useState("");
  const [limit, setLimit] = useState(PAGE);

  return (
    <Loaded query={query}>
      {(variables) => {
        const matches = variables.filter(({ name }) => name.toLowerCase().includes(filter.toLowerCase()));
        const filterable = variables.length >= FILTER_FROM || filter !== "";
        return (
          <Section
            title="Variables"
            hint={`${hint} A row is saved when you leave it.`}
            action={
              filterable && (
                <TextInput
                  className="variable-filter"
                  type="search"
                  label="Filter variables"
                  placeholder="Filter"
                  value={filter}
                  onChange={setFilter}
                />
              )
            }
          >
            <Table label="Variables" columns={columns}>
              {matches.slice(0, limit).map((variable) => (
                <VariableRow key={variable.id} variable={variable} />
              ))}
              <NewVariableRow scopeId={scopeId} />
            </Table>
            {matches.length > limit && (
              <Button onClick={() => setLimit(limit + PAGE)}>Show more ({matches.length - limit} left)</Button>
            )}
          </Section>
        );
      }}
    </Loaded>
  );
}

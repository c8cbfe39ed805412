import "./variables.css";

import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { variablesQuery } from "../api/variables";
import { tagsOf } from "../libraries/tags";
import { Button } from "../ui/Button";
import { Loaded } from "../ui/feedback";
import { TextInput } from "../ui/fields";
import { useReadOnly } from "../ui/readOnly";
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

const taggedColumns = columns.toSpliced(1, 1, { title: "Name", width: "20%" }, { title: "Tags", width: "30%" });

interface VariablesTableProps {
  scopeId: string;
  hint: string;
  /** For a library, where a name may have a value for each set of tags. */
  tagged?: boolean;
}

export function VariablesTable({ scopeId, hint, tagged }: VariablesTableProps) {
  const query = useQuery(variablesQuery(scopeId));
  const readOnly = useReadOnly();
  const [filter, setFilter] = useState("");
  const [limit, setLimit] = useState(PAGE);

  return (
    <Loaded query={query}>
      {(variables) => {
        const matches = variables.filter(({ name, tags }) =>
          [name, ...tags].some((text) => text.toLowerCase().includes(filter.toLowerCase())),
        );
        const knownTags = tagged ? tagsOf(variables) : undefined;
        const filterable = variables.length >= FILTER_FROM || filter !== "";
        return (
          <Section
            title="Variables"
            hint={readOnly ? hint : `${hint} A row is saved when you leave it.`}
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
            <Table label="Variables" columns={tagged ? taggedColumns : columns}>
              {matches.slice(0, limit).map((variable) => (
                <VariableRow key={variable.id} variable={variable} knownTags={knownTags} />
              ))}
              {!readOnly && <NewVariableRow scopeId={scopeId} knownTags={knownTags} />}
              {readOnly && matches.length === 0 && (
                <tr>
                  <td className="soft" colSpan={tagged ? 5 : 4}>
                    None.
                  </td>
                </tr>
              )}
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

import "./variables.css";

import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import type { Variable } from "../api/types";
import { variablesQuery } from "../api/variables";
import { useDrafts } from "../drafts/store";
import { tagsOf } from "../libraries/tags";
import { Button } from "../ui/Button";
import { Loaded } from "../ui/feedback";
import { TextInput } from "../ui/fields";
import { useReadOnly } from "../ui/readOnly";
import { Section } from "../ui/Section";
import { Table } from "../ui/Table";
import { AddedVariableRow } from "./AddedVariableRow";
import { NewVariableRow } from "./NewVariableRow";
import { useNewVariables } from "./newVariables";
import { editedVariables, useReportShownTable } from "./unsaved";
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

/** A row with edits stays in its place, even if a colleague deletes it or renames it out of the filter. */
function withEdited(listed: Variable[], edited: Variable[], stored: Variable[]) {
  const unlisted = edited.filter(({ id }) => !listed.some((each) => each.id === id));
  const kept = unlisted.map((variable) => stored.find(({ id }) => id === variable.id) ?? variable);

  // The server lists variables by id.
  return [...listed, ...kept].toSorted((a, b) => (a.id < b.id ? -1 : 1));
}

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
  const edited = editedVariables(useDrafts()).filter((variable) => variable.scopeId === scopeId);
  const added = useNewVariables().all.filter((each) => each.scopeId === scopeId && each.state !== "typing");
  useReportShownTable(scopeId);

  // A variable that is added while the table is open comes last, and must not vanish behind "Show more".
  const [firstIds, setFirstIds] = useState<Set<string>>();
  if (query.data && !firstIds) setFirstIds(new Set(query.data.map(({ id }) => id)));

  return (
    <Loaded query={query}>
      {(variables) => {
        const matches = variables.filter(({ name, tags }) =>
          [name, ...tags].some((text) => text.toLowerCase().includes(filter.toLowerCase())),
        );
        const listed = matches.filter(({ id }, index) => index < limit || !firstIds?.has(id));
        const left = matches.length - listed.length;
        const rows = withEdited(listed, edited, variables);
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
            <Table className="variables-table" label="Variables" columns={tagged ? taggedColumns : columns}>
              {rows.map((variable) => (
                <VariableRow
                  key={variable.id}
                  variable={variable}
                  isDeleted={!variables.includes(variable)}
                  knownTags={knownTags}
                />
              ))}
              {added.map((each) => (
                <AddedVariableRow key={each.key} added={each} knownTags={knownTags} />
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
            {left > 0 && <Button onClick={() => setLimit(limit + PAGE)}>Show more ({left} left)</Button>}
          </Section>
        );
      }}
    </Loaded>
  );
}

import "./libraries.css";

import equal from "fast-deep-equal";
import { useState } from "react";
import { Button } from "../ui/Button";
import { Notice } from "../ui/feedback";
import { NumberInput, TextInput } from "../ui/fields";
import { useReadOnly } from "../ui/readOnly";
import { RowsTable, type RowColumn } from "../ui/RowsTable";
import { Section } from "../ui/Section";

type Weights = Record<string, number>;
interface WeightRow {
  group: string;
  weight: number;
}

const PRESET: Weights = { Infrastructure: 16, Tenant: 8, Environment: 4, Channel: 2, Service: 1 };

const columns: RowColumn<WeightRow>[] = [
  {
    title: "Group",
    cell: (row, change, label) => (
      <TextInput label={label} placeholder="Add a group" value={row.group} onChange={(group) => change({ group })} />
    ),
  },
  {
    title: "Weight",
    width: 141,
    cell: (row, change, label) => (
      <NumberInput label={label} value={row.weight} onChange={(weight) => change({ weight })} />
    ),
  },
];

const rowsOf = (weights: Weights) =>
  Object.entries(weights)
    .map(([group, weight]) => ({ group, weight }))
    .sort((a, b) => b.weight - a.weight);

const weightsOf = (rows: WeightRow[]) =>
  Object.fromEntries(rows.filter(({ group }) => group).map(({ group, weight }) => [group, weight]));

export function TagWeights({ weights, onChange }: { weights: Weights; onChange: (weights: Weights) => void }) {
  // Rows keep their order, and a name that is half typed, for as long as they amount to the same weights.
  const [typed, setTyped] = useState<WeightRow[]>();
  const rows = typed && equal(weightsOf(typed), weights) ? typed : rowsOf(weights);
  const repeated = rows.find(({ group }, index) => group && rows.findIndex((row) => row.group === group) < index);
  const readOnly = useReadOnly();

  function change(next: WeightRow[]) {
    setTyped(next);
    onChange(weightsOf(next));
  }

  return (
    <div className="tag-weights">
      <Section
        title="Tag weights"
        hint="The value whose tags weigh most wins. A group that is not listed weighs 1, so without any the most tags win."
        action={
          !readOnly && (
            <Button
              title="Each group beats all lower ones together"
              disabled={equal(weights, PRESET)}
              onClick={() => change(rowsOf(PRESET))}
            >
              Use the five-group preset
            </Button>
          )
        }
      >
        <RowsTable noun="Tag" rows={rows} blank={{ group: "", weight: 1 }} columns={columns} onChange={change} />
        {repeated && <Notice tone="warn">“{repeated.group}” is listed twice. Only its last weight is saved.</Notice>}
      </Section>
    </div>
  );
}

import { ChevronDown } from "lucide-react";
import { useMemo } from "react";
import type { Row } from "../api/types";
import type { RowPlace } from "../inputs/declared";
import { detailsColumn } from "../inputs/InputTick";
import { noteOf } from "../inputs/RowNote";
import { choicesOf } from "../inputs/schema";
import { TemplateField } from "../names/TemplateField";
import { IconButton } from "../ui/Button";
import { Checkbox } from "../ui/fields";
import { Menu, MenuChoice } from "../ui/Menu";
import { useReadOnly } from "../ui/readOnly";
import { RowsTable, type RowColumn } from "../ui/RowsTable";

export const blankRow: Row = { name: "", value: "", enabled: true, encode: true, description: "" };

export const enabledColumn: RowColumn<Pick<Row, "enabled">> = {
  title: "Enabled",
  untitled: true,
  control: true,
  width: 36,
  cell: (row, change, label) => (
    <Checkbox label={label} value={row.enabled} onChange={(enabled) => change({ enabled })} />
  ),
};

/** Whoever types in a row means to send it, so that turns it on. */
export const nameColumn = (suggestions?: string[]): RowColumn<Pick<Row, "name" | "enabled">> => ({
  title: "Name",
  width: "34%",
  cell: (row, change, label) => (
    <TemplateField
      label={label}
      placeholder="Name"
      suggestions={suggestions}
      value={row.name}
      onChange={(name) => change({ name, enabled: true })}
    />
  ),
});

interface RowValueProps {
  row: Pick<Row, "value" | "enabled" | "schema">;
  label: string;
  placeholder?: string;
  change: (part: Pick<Row, "value" | "enabled">) => void;
}

/** Takes any text. Where the row's schema lists the values, it offers those too. */
export function RowValue({ row, label, placeholder = "Value", change }: RowValueProps) {
  const readOnly = useReadOnly();
  const choices = useMemo(() => [...new Set(choicesOf(row.schema))], [row.schema]);
  const onChange = (value: string) => change({ value, enabled: true });

  return (
    <div className="row tight grow row-value">
      <TemplateField
        multiline
        label={label}
        placeholder={placeholder}
        suggestions={choices}
        value={row.value}
        onChange={onChange}
      />
      {choices.length > 0 && !readOnly && (
        <Menu trigger={<IconButton icon={ChevronDown} label={`Choose ${label.toLowerCase()}`} />}>
          <MenuChoice
            label="Values"
            value={row.value}
            options={choices.map((value) => ({ value, label: value || "(empty)" }))}
            onChange={onChange}
          />
        </Menu>
      )}
    </div>
  );
}

export const valueColumn: RowColumn<Row> = {
  title: "Value",
  secondLine: true,
  cell: (row, change, label) => <RowValue row={row} label={label} change={change} />,
};

interface NameValueRowsProps {
  noun: string;
  rows: Row[];
  place: RowPlace;
  /** The names that a row's name completes to. */
  names?: string[];
  onChange: (rows: Row[]) => void;
}

export function NameValueRows({ place, names, ...table }: NameValueRowsProps) {
  const columns: RowColumn<Row>[] = [enabledColumn, nameColumn(names), valueColumn, detailsColumn(place)];
  return (
    <RowsTable
      blank={blankRow}
      columns={columns}
      wraps="on-phone"
      dimmed={(row) => !row.enabled}
      note={(row) => noteOf(place, row)}
      {...table}
    />
  );
}

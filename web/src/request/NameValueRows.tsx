import type { Row } from "../api/types";
import { isRequired, type RowPlace } from "../inputs/declared";
import { inputColumn } from "../inputs/InputTick";
import { TemplateField } from "../names/TemplateField";
import { Checkbox } from "../ui/fields";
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

export const nameColumn: RowColumn<Pick<Row, "name">> = {
  title: "Name",
  width: "32%",
  cell: (row, change, label) => (
    <TemplateField label={label} placeholder="Name" value={row.name} onChange={(name) => change({ name })} />
  ),
};

const valueColumn = (place: RowPlace): RowColumn<Row> => ({
  title: "Value",
  cell: (row, change, label) => (
    <TemplateField
      multiline
      label={label}
      placeholder={row.input && isRequired(place, row) ? "Required" : "Value"}
      value={row.value}
      onChange={(value) => change({ value })}
    />
  ),
});

const encodeColumn: RowColumn<Row> = {
  title: "Encode",
  control: true,
  width: 66,
  cell: (row, change, label) => (
    <Checkbox
      label={label}
      title="Percent-encode this row. Turn it off to send the row as typed."
      value={row.encode}
      onChange={(encode) => change({ encode })}
    />
  ),
};

interface NameValueRowsProps {
  noun: string;
  rows: Row[];
  place: RowPlace;
  onChange: (rows: Row[]) => void;
}

export function NameValueRows({ place, ...table }: NameValueRowsProps) {
  const isEncodable = place === "query" || place === "form";
  const columns: RowColumn<Row>[] = [
    enabledColumn,
    nameColumn,
    valueColumn(place),
    ...(isEncodable ? [encodeColumn] : []),
    inputColumn(place),
  ];

  return <RowsTable blank={blankRow} columns={columns} dimmed={(row) => !row.enabled} {...table} />;
}

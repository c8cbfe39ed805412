import type { Assertion } from "../api/types";
import { TemplateField } from "../names/TemplateField";
import type { OpenRequest } from "../request/useOpenRequest";
import { optionsOf, Select } from "../ui/fields";
import { RowsTable, type RowColumn } from "../ui/RowsTable";
import { Section } from "../ui/Section";
import { ExpectedField } from "./ExpectedField";

const sources = optionsOf<Assertion["from"]>({
  status: "Status",
  json: "JSON",
  xml: "XML",
  header: "Header",
  regex: "Regex",
  body: "Body",
  durationMs: "Time, ms",
});
const examples: Partial<Record<Assertion["from"], string>> = {
  json: "$.items[0].id",
  xml: "/order/item[1]/@id",
  header: "Content-Type",
  regex: "id=(\\d+)",
};
const checks = optionsOf<Assertion["op"]>({
  eq: "equals",
  ne: "is not",
  lt: "is under",
  gt: "is over",
  contains: "contains",
  matches: "matches",
  exists: "exists",
  type: "has type",
  schema: "fits schema",
});

/** The expected value after a change of check. Those that are chosen from a list do not carry over. */
function carried({ op, value }: Assertion, next: Assertion["op"]) {
  if (next === "exists") return null;
  if (next === "type") return "string";
  if (op === "exists" || op === "type") return "";
  return next === "matches" && typeof value !== "string" ? JSON.stringify(value) : value;
}

const columns: RowColumn<Assertion>[] = [
  {
    title: "Of",
    width: 114,
    cell: (row, change, label) => (
      <Select
        label={label}
        options={sources}
        value={row.from}
        onChange={(from) => change(examples[from] ? { from } : { from, expr: undefined })}
      />
    ),
  },
  {
    title: "Expression",
    cell: (row, change, label) =>
      examples[row.from] && (
        <TemplateField
          label={label}
          placeholder={examples[row.from]}
          value={row.expr ?? ""}
          onChange={(expr) => change({ expr })}
        />
      ),
  },
  {
    title: "Check",
    secondLine: true,
    width: 114,
    cell: (row, change, label) => (
      <Select
        label={label}
        options={checks}
        value={row.op}
        onChange={(op) => change({ op, value: carried(row, op) })}
      />
    ),
  },
  {
    title: "Expected",
    secondLine: true,
    cell: (row, change, label) => (
      <ExpectedField label={label} assertion={row} onChange={(value) => change({ value })} />
    ),
  },
];

const blank: Assertion = { from: "status", op: "eq", value: "" };

export function AssertionsTab({ request, draft }: OpenRequest) {
  return (
    <div className="padded">
      <Section
        title="Assertions"
        hint={
          'Checked after each send and in runs. An expected value is JSON where it can be: 42 is a number, and "42" is text, which never equals a number. Its type stands beside it.'
        }
      >
        <RowsTable
          noun="Assertion"
          rows={request.assertions}
          blank={blank}
          columns={columns}
          wraps="in-pane"
          onChange={(assertions) => draft.change({ assertions })}
        />
      </Section>
    </div>
  );
}

import type { Capture } from "../api/types";
import { Checkbox, optionsOf, Select, TextInput } from "../ui/fields";
import { RowsTable, type RowColumn } from "../ui/RowsTable";
import { Section } from "../ui/Section";
import { CaptureSecret } from "./CaptureSecret";
import type { OpenRequest } from "./useOpenRequest";

const sources = optionsOf({ json: "JSON", xml: "XML", header: "Header", regex: "Regex", status: "Status" });
const examples: Partial<Record<Capture["from"], string>> = {
  json: "$.access_token",
  xml: "/order/@id",
  header: "Location",
  regex: "id=(\\d+)",
  status: "Not needed",
};

function expiryOf(text: string) {
  if (text === "") return undefined;
  return /^[1-9]\d{0,9}$/.test(text) ? Number(text) : text;
}

const columns: RowColumn<Capture>[] = [
  {
    title: "Name",
    cell: (row, change, label) => (
      <TextInput
        className="mono"
        label={label}
        placeholder="Name"
        value={row.name}
        onChange={(name) => change({ name })}
      />
    ),
  },
  {
    title: "From",
    width: 88,
    cell: (row, change, label) => (
      <Select<Capture["from"]> label={label} options={sources} value={row.from} onChange={(from) => change({ from })} />
    ),
  },
  {
    title: "Expression",
    cell: (row, change, label) => (
      <TextInput
        className="mono"
        label={label}
        placeholder={examples[row.from]}
        disabled={row.from === "status"}
        value={row.expr ?? ""}
        onChange={(expr) => change({ expr })}
      />
    ),
  },
  {
    title: "Expires in",
    secondLine: true,
    heading: "Expires",
    width: 66,
    cell: (row, change, label) => (
      <TextInput
        className="mono"
        label={label}
        placeholder="Never"
        value={String(row.expiresIn ?? "")}
        onChange={(text) => change({ expiresIn: expiryOf(text) })}
      />
    ),
  },
  {
    title: "Secret",
    secondLine: true,
    control: true,
    width: 62,
    cell: (row, change, label) => <CaptureSecret label={label} capture={row} onChange={change} />,
  },
  {
    title: "Auto",
    secondLine: true,
    control: true,
    width: 50,
    cell: (row, change, label) => (
      <Checkbox label={label} value={row.auto ?? false} onChange={(auto) => change({ auto })} />
    ),
  },
];

const blank: Capture = { name: "", from: "json", expr: "", auto: false };

export function CapturesTab({ request, draft }: OpenRequest) {
  return (
    <div className="padded captures">
      <Section
        title="Captures"
        hint="Each saves a part of the response in My values, for later requests to use by name. Unless you choose, saving makes it secret if its name is like a credential's. Expiry is seconds, or a JSONPath to them. With Auto, this request is sent first whenever another needs the name and it is missing or expired."
      >
        <RowsTable
          noun="Capture"
          rows={request.captures}
          blank={blank}
          columns={columns}
          wraps="in-pane"
          onChange={(captures) => draft.change({ captures })}
        />
      </Section>
    </div>
  );
}

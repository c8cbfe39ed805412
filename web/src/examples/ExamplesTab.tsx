import "./examples.css";

import { Pencil, Trash2 } from "lucide-react";
import { useState } from "react";
import type { Example } from "../api/types";
import type { OpenRequest } from "../request/useOpenRequest";
import { useMay } from "../team/permissions";
import { NameDialog } from "../things/NameDialog";
import { IconButton } from "../ui/Button";
import { confirm, openDialog } from "../ui/dialogs";
import { Select } from "../ui/fields";
import { count } from "../ui/format";
import { MaskedText } from "../ui/MaskedText";
import { ReadOnly } from "../ui/readOnly";
import { BodyViewer } from "../viewer/BodyViewer";
import { mediaTypeOf } from "../viewer/mediaTypes";
import { removeExample, renameExample } from "./saving";

function titleOf({ name, status }: Example, index: number) {
  const isInName = name.startsWith(String(status));
  const parts = [isInName ? undefined : status, name].filter(Boolean);
  return parts.join(" ") || `Example ${index + 1}`;
}

function ExampleBody({ headers, body }: Example) {
  const [filter, setFilter] = useState("");

  if (body === "") return <p className="soft padded">This example has no body.</p>;
  return (
    <BodyViewer
      label="Example body"
      body={body}
      mediaType={mediaTypeOf(headers)}
      filter={filter}
      onFilterChange={setFilter}
    />
  );
}

function ExampleHeaders({ headers }: Example) {
  if (headers.length === 0) return null;

  return (
    <details className="example-headers">
      <summary className="soft small">{count(headers.length, "header")}</summary>
      <pre>
        <MaskedText text={headers.map(({ name, value }) => `${name}: ${value}`).join("\n")} />
      </pre>
    </details>
  );
}

function ExampleActions({ requestId, example, title }: { requestId: string; example: Example; title: string }) {
  function rename() {
    openDialog(
      <NameDialog
        title="Rename the example"
        submitLabel="Rename"
        initial={example.name}
        onSubmit={(name) => renameExample(requestId, example, name)}
      />,
    );
  }

  function remove() {
    const consequence = "It is removed for everyone. The request's earlier versions keep it.";
    confirm(`Remove “${title}”?`, consequence, "Remove", () => removeExample(requestId, example));
  }

  return (
    <div className="row tight">
      <IconButton icon={Pencil} label="Rename the example" onClick={rename} />
      <IconButton icon={Trash2} label="Remove the example" onClick={remove} />
    </div>
  );
}

/** The responses that document a request: imported with it, or saved from a send. */
export function ExamplesTab({ request: { id, examples } }: OpenRequest) {
  const [chosen, setChosen] = useState(0);
  const mayEdit = useMay("editor");
  // The chosen one may have been removed.
  const index = chosen < examples.length ? chosen : 0;
  const example = examples[index];
  if (!example) return null;

  const options = examples.map((each, position) => ({ value: String(position), label: titleOf(each, position) }));

  return (
    <div className="fill">
      <div className="row example-choice">
        {/* Choosing one changes nothing, so a viewer may too. */}
        <ReadOnly value={false}>
          <Select
            label="Example"
            value={String(index)}
            options={options}
            onChange={(next) => setChosen(Number(next))}
          />
        </ReadOnly>
        {mayEdit && <ExampleActions requestId={id} example={example} title={titleOf(example, index)} />}
      </div>
      <ExampleHeaders {...example} />
      <ExampleBody key={`${index} of ${examples.length}`} {...example} />
    </div>
  );
}

import "./uploads.css";

import { Type } from "lucide-react";
import type { Part } from "../api/types";
import { isFilePart } from "../inputs/declared";
import { detailsColumn } from "../inputs/InputTick";
import { noteOf } from "../inputs/RowNote";
import type { BodyProps } from "../request/bodies";
import { enabledColumn, nameColumn, RowValue } from "../request/NameValueRows";
import { IconButton } from "../ui/Button";
import { TextInput } from "../ui/fields";
import { useReadOnly } from "../ui/readOnly";
import { RowsTable, type RowColumn } from "../ui/RowsTable";
import { FileName } from "./FileName";
import type { Destination } from "./transfers";
import { UploadButton } from "./UploadButton";

const blank: Part = { name: "", value: "", enabled: true, description: "" };
const textDetailsColumn = detailsColumn("form");

interface PartValueProps {
  destination: Destination;
  part: Part;
  label: string;
  change: (part: Partial<Part>) => void;
}

function PartValue({ destination, part, label, change }: PartValueProps) {
  const isFile = isFilePart(part);
  const readOnly = useReadOnly();
  const attach = `Choose a file as ${label.toLowerCase()}`;
  return (
    <div className="row tight part-value">
      {isFile ? (
        <FileName projectId={destination.projectId} file={part} />
      ) : (
        <RowValue row={part} label={label} placeholder="Text, or a file" change={change} />
      )}
      {isFile && !readOnly && (
        <IconButton
          icon={Type}
          label={`Use text as ${label.toLowerCase()}`}
          onClick={() => change({ fileId: undefined, fileName: undefined })}
        />
      )}
      <UploadButton
        destination={destination}
        variant="ghost"
        className="icon"
        aria-label={attach}
        title={attach}
        onChoose={(file) => change({ ...file, enabled: true })}
      />
    </div>
  );
}

export function MultipartBody({ projectId, requestId, body, change }: BodyProps<"multipart">) {
  const columns: RowColumn<Part>[] = [
    enabledColumn,
    { ...nameColumn(), width: "22%" },
    {
      title: "Value",
      secondLine: true,
      cell: (part, change, label) => (
        <PartValue
          destination={{ projectId, requestId, body, current: part }}
          part={part}
          label={label}
          change={change}
        />
      ),
    },
    {
      title: "Content type",
      width: 110,
      cell: (part, change, label) => (
        <TextInput
          label={label}
          placeholder="Default type"
          value={part.contentType ?? ""}
          onChange={(type) => change({ contentType: type || undefined })}
        />
      ),
    },
    {
      ...textDetailsColumn,
      cell: (part, change, label) => !isFilePart(part) && textDetailsColumn.cell(part, change, label),
    },
  ];
  return (
    <div className="padded">
      <RowsTable
        noun="Part"
        rows={body.fields}
        blank={blank}
        columns={columns}
        wraps="in-pane"
        note={(part) => noteOf("form", part)}
        dimmed={(part) => !part.enabled}
        onChange={(fields) => change({ fields })}
      />
    </div>
  );
}

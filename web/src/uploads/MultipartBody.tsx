import "./uploads.css";

import { Type } from "lucide-react";
import type { Part } from "../api/types";
import { TemplateField } from "../names/TemplateField";
import type { BodyProps } from "../request/bodies";
import { enabledColumn, nameColumn } from "../request/NameValueRows";
import { IconButton } from "../ui/Button";
import { TextInput } from "../ui/fields";
import { useReadOnly } from "../ui/readOnly";
import { RowsTable, type RowColumn } from "../ui/RowsTable";
import { FileName } from "./FileName";
import { UploadButton } from "./UploadButton";

const blank: Part = { name: "", value: "", enabled: true, description: "" };

interface PartValueProps {
  projectId: string;
  part: Part;
  label: string;
  change: (part: Partial<Part>) => void;
}

function PartValue({ projectId, part, label, change }: PartValueProps) {
  // An import gives an empty name to a file that was never chosen.
  const isFile = (part.fileId ?? part.fileName) != null;
  const readOnly = useReadOnly();
  const attach = `Choose a file as ${label.toLowerCase()}`;
  return (
    <div className="row tight part-value">
      {isFile ? (
        <FileName projectId={projectId} file={part} />
      ) : (
        <TemplateField
          multiline
          label={label}
          placeholder="Text, or a file"
          value={part.value}
          onChange={(value) => change({ value })}
        />
      )}
      {isFile && !readOnly && (
        <IconButton
          icon={Type}
          label={`Use text as ${label.toLowerCase()}`}
          onClick={() => change({ fileId: undefined, fileName: undefined })}
        />
      )}
      <UploadButton
        projectId={projectId}
        variant="ghost"
        className="icon"
        aria-label={attach}
        title={attach}
        onUploaded={({ id }) => change({ fileId: id, fileName: undefined })}
      />
    </div>
  );
}

export function MultipartBody({ projectId, body, change }: BodyProps<"multipart">) {
  const columns: RowColumn<Part>[] = [
    enabledColumn,
    { ...nameColumn, width: "22%" },
    {
      title: "Value",
      cell: (part, change, label) => <PartValue projectId={projectId} part={part} label={label} change={change} />,
    },
    {
      title: "Content type",
      width: "20%",
      cell: (part, change, label) => (
        <TextInput
          label={label}
          placeholder="Default"
          value={part.contentType ?? ""}
          onChange={(type) => change({ contentType: type || undefined })}
        />
      ),
    },
  ];
  return (
    <div className="padded">
      <RowsTable
        noun="Part"
        rows={body.fields}
        blank={blank}
        columns={columns}
        dimmed={(part) => !part.enabled}
        onChange={(fields) => change({ fields })}
      />
    </div>
  );
}

import { FileUp } from "lucide-react";
import type { BodyProps } from "../request/bodies";
import { EmptyState } from "../ui/feedback";
import { TextField } from "../ui/fields";
import { FileName } from "./FileName";
import { UploadButton } from "./UploadButton";

export function FileBody({ projectId, requestId, body, change }: BodyProps<"file">) {
  const chosen = body.fileId ?? body.fileName;
  const choose = (
    <UploadButton
      destination={{ projectId, requestId, body, current: body }}
      onChoose={({ fileName }) => change({ fileId: null, fileName })}
    >
      {chosen ? "Choose another" : "Choose a file"}
    </UploadButton>
  );
  if (!chosen) {
    return (
      <EmptyState icon={FileUp} title="No file yet" action={choose}>
        It is stored with the project, so anyone who sends this request sends the same bytes.
      </EmptyState>
    );
  }
  return (
    <div className="stack padded narrow">
      <div className="row panel">
        <FileName projectId={projectId} file={body} />
        {choose}
      </div>
      <TextField
        label="Content type"
        placeholder="The file's own"
        value={body.contentType ?? ""}
        onChange={(type) => change({ contentType: type || null })}
      />
    </div>
  );
}

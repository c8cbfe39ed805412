import { useQuery } from "@tanstack/react-query";
import { File } from "lucide-react";
import { uploadsQuery } from "../api/uploads";
import { Badge } from "../ui/feedback";
import { formatSize } from "../ui/format";
import { useIsTravelling, type FileChoice } from "./transfers";

/** The file of a body or a part. After an import it has a name and is yet to be uploaded. */
export function FileName({ projectId, file }: { projectId: string; file: FileChoice }) {
  const uploads = useQuery(uploadsQuery(projectId)).data;
  const stored = uploads?.find(({ id }) => id === file.fileId);
  if (useIsTravelling(file)) return <span className="row grow soft">Uploading…</span>;

  return (
    <span className="row grow">
      <File className="soft" />
      <span className="truncate">{file.fileName ?? stored?.name}</span>
      {stored && <span className="soft small nowrap">{formatSize(stored.size)}</span>}
      {uploads && !stored && <Badge tone="warn">Not uploaded</Badge>}
    </span>
  );
}

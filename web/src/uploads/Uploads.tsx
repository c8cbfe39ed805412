import { useQuery } from "@tanstack/react-query";
import { File, Trash2 } from "lucide-react";
import { requestsQuery } from "../api/things";
import type { Upload } from "../api/types";
import { deleteUpload, uploadsQuery } from "../api/uploads";
import { IconButton } from "../ui/Button";
import { confirm } from "../ui/dialogs";
import { ErrorNotice } from "../ui/feedback";
import { count, formatSize } from "../ui/format";
import { useReadOnly } from "../ui/readOnly";
import { Section } from "../ui/Section";
import { filesIn } from "./transfers";

function Stored({ upload: { id, name, size }, users }: { upload: Upload; users: number }) {
  const usage = users > 0 ? `Sent by ${count(users, "saved request")}` : "Sent by no saved request";
  const remove = () =>
    confirm(
      `Delete the file “${name}”?`,
      `${usage}${users > 0 ? ", which will need another" : ""}. It cannot be undone.`,
      "Delete",
      () => deleteUpload(id),
    );
  return (
    <li className="row list-row">
      <File />
      <span className="truncate">{name}</span>
      <span className="grow soft small nowrap">{formatSize(size)}</span>
      <span className="soft small nowrap">{usage}</span>
      {!useReadOnly() && <IconButton icon={Trash2} label={`Delete ${name}`} onClick={remove} />}
    </li>
  );
}

/** The files that a project keeps for its requests' bodies. */
export function Uploads({ projectId }: { projectId: string }) {
  const uploads = useQuery(uploadsQuery(projectId));
  const requests = useQuery(requestsQuery(projectId));
  if (!uploads.data?.length || !requests.data) return <ErrorNotice error={uploads.error ?? requests.error} />;

  const users = new Map<unknown, number>();
  const fileIds = requests.data.flatMap(({ body }) => [...new Set(filesIn(body).map(({ fileId }) => fileId))]);
  for (const id of fileIds) users.set(id, (users.get(id) ?? 0) + 1);

  return (
    <Section title="Files" hint="Each file that was chosen for a body stays here until it is deleted.">
      <ul className="boxed-list">
        {uploads.data.map((upload) => (
          <Stored key={upload.id} upload={upload} users={users.get(upload.id) ?? 0} />
        ))}
      </ul>
    </Section>
  );
}

import { useQuery } from "@tanstack/react-query";
import { File, Trash2 } from "lucide-react";
import { requestsQuery } from "../api/things";
import type { Body, Upload } from "../api/types";
import { deleteUpload, uploadsQuery } from "../api/uploads";
import { IconButton } from "../ui/Button";
import { confirm } from "../ui/dialogs";
import { ErrorNotice } from "../ui/feedback";
import { count, formatSize } from "../ui/format";
import { useReadOnly } from "../ui/readOnly";
import { Section } from "../ui/Section";

function filesOf(body: Body) {
  if (body.type === "multipart") return body.fields.map(({ fileId }) => fileId);
  return body.type === "file" ? [body.fileId] : [];
}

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
  for (const { body } of requests.data)
    for (const id of new Set(filesOf(body))) users.set(id, (users.get(id) ?? 0) + 1);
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

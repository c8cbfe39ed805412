import { Download } from "lucide-react";
import { exportUrl } from "../api/transfer";
import type { ExportFormat, Project } from "../api/types";
import { hasDrafts } from "../drafts/store";
import { InfoDialog } from "../ui/dialogs";
import { Notice } from "../ui/feedback";

const formats: { format: ExportFormat; title: string; about: string }[] = [
  { format: "hushpost", title: "hushpost", about: "The whole project. It imports back, and diffs well in git." },
  { format: "postman", title: "Postman 2.1", about: "A collection, for Postman and the tools that read its files." },
];

export function ExportDialog({ project }: { project: Project }) {
  return (
    <InfoDialog title={`Export “${project.name}”`}>
      <p className="soft">Secrets go by name only: neither file holds their values.</p>
      <ul className="boxed-list">
        {formats.map(({ format, title, about }) => (
          <li key={format} className="row list-row">
            <div className="grow">
              <strong>{title}</strong>
              <p className="soft small">{about}</p>
            </div>
            <a className="button" download href={exportUrl(project.id, format)} aria-label={`Download for ${title}`}>
              <Download /> Download
            </a>
          </li>
        ))}
      </ul>
      {hasDrafts() && <Notice tone="warn">An export holds what is saved, and you have unsaved edits.</Notice>}
    </InfoDialog>
  );
}

import { useQueries } from "@tanstack/react-query";
import { Download } from "lucide-react";
import { exportUrl, exportWarningsQuery } from "../api/transfer";
import type { ExportFormat, Project } from "../api/types";
import { hasEditsToSaved } from "../drafts/store";
import { InfoDialog } from "../ui/dialogs";
import { wordsFor } from "../ui/errorWords";
import { Notice } from "../ui/feedback";
import { Sentence } from "../ui/Sentence";

const formats: { format: ExportFormat; title: string; about: string }[] = [
  { format: "hushpost", title: "hushpost", about: "The whole project in one file, which imports back." },
  { format: "postman", title: "Postman 2.1", about: "A collection, for Postman and the tools that read its files." },
];

/** What the files lack. A warning that is not true of each of them names its format. */
function ExportWarnings({ projectId }: { projectId: string }) {
  const queries = useQueries({ queries: formats.map(({ format }) => exportWarningsQuery(projectId, format)) });
  if (queries.some(({ isPending }) => isPending)) {
    return (
      <p className="soft small" role="status" aria-label="Loading">
        Checking what the files would lack…
      </p>
    );
  }

  const isCommon = (warning: string) => queries.every(({ data }) => data?.includes(warning));
  const lines = new Set<string>();
  for (const [index, { title }] of formats.entries()) {
    const { data: warnings = [], error } = queries[index] ?? {};
    if (error) lines.add(`${title}: The file could not be checked. ${wordsFor(error)}`);
    for (const warning of warnings) lines.add(isCommon(warning) ? warning : `${title}: ${warning}`);
  }
  if (lines.size === 0) return null;

  return (
    <Notice tone="warn" alert>
      {[...lines].map((line) => (
        <p key={line}>
          <Sentence text={line} />
        </p>
      ))}
    </Notice>
  );
}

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
      <p className="soft small">
        For git, <code className="quoted">hushpost pull</code> writes the project as a folder, with a file for each
        request.
      </p>
      <ExportWarnings projectId={project.id} />
      {hasEditsToSaved() && <Notice tone="warn">An export holds what is saved, and you have unsaved edits.</Notice>}
    </InfoDialog>
  );
}

import type { Project, Warning, Workspace } from "../api/types";
import { Button } from "../ui/Button";
import { InfoDialog } from "../ui/dialogs";
import { ErrorNotice } from "../ui/feedback";
import { count, formatList } from "../ui/format";
import type { Outcome, Success } from "./batch";
import { LateUpdateOffer } from "./UpdateOffer";
import { copyableWarnings, Warnings } from "./Warnings";

function titleOf(successes: Success[]) {
  const requests = successes.reduce((sum, { imported }) => sum + imported.requests, 0);
  const environments = successes.flatMap(({ imported }) => imported.environmentIds).length;

  const made = [];
  if (requests > 0 || environments === 0) made.push(count(requests, "request"));
  if (environments > 0) made.push(count(environments, "environment"));
  return `Imported ${formatList(made)}`;
}

/** Among several files, each warning names its own. A file that went into several projects is listed once. */
function warningsOf(successes: Success[]): Warning[] {
  const bySource = new Map(successes.map(({ source, imported }) => [source, imported.warnings]));

  return [...bySource].flatMap(([{ name }, warnings]) => {
    if (bySource.size === 1) return warnings;
    return warnings.map((warning) => ({ ...warning, message: `${name}: ${warning.message}` }));
  });
}

interface ImportReportProps {
  outcome: Outcome;
  into: Workspace | Project;
  /** The names of the environments that the user was switched to. */
  selected: string[];
  onImportAnother: () => void;
}

export function ImportReport({ outcome, into, selected, onImportAnother }: ImportReportProps) {
  const { successes, refusals } = outcome;
  const warnings = warningsOf(successes);
  const fetchedSpec = successes.find(({ source, imported }) => source.document.url && imported.format === "openapi");

  return (
    <InfoDialog
      title={titleOf(successes)}
      wide={warnings.length > 0}
      copyable={copyableWarnings(warnings)}
      action={<Button onClick={onImportAnother}>Import another</Button>}
    >
      {refusals.map(({ source, error }, index) => (
        <ErrorNotice key={index} title={`${source.name} was not imported`} error={error} />
      ))}
      {selected.length > 0 && (
        <p className="breakable">
          Your sends now use {formatList(selected.map((name) => `“${name}”`))}. That is for you alone, and the control
          beside Send changes it.
        </p>
      )}
      {warnings.length > 0 ? (
        <>
          <p className="soft">These warnings are shown this once. Copy them to go through them later.</p>
          <Warnings warnings={warnings} />
        </>
      ) : (
        <p className="soft">{refusals.length > 0 ? "The rest had no warnings." : "There were no warnings."}</p>
      )}
      {fetchedSpec && into.kind === "workspace" && <LateUpdateOffer success={fetchedSpec} workspaceId={into.id} />}
    </InfoDialog>
  );
}

import { useState } from "react";
import { hasStatus } from "../api/client";
import { compareWithSpec, updateFromSpec } from "../api/specs";
import type { Project, SpecComparison, Warning } from "../api/types";
import type { Source } from "../transfer/sources";
import { copyableWarnings, WarningGroups, Warnings } from "../transfer/Warnings";
import { Button } from "../ui/Button";
import { FormDialog, InfoDialog, openDialog, whileDialogStays } from "../ui/dialogs";
import { Notice } from "../ui/feedback";
import { toast } from "../ui/toasts";
import { ChangeLists } from "./ChangeLists";
import { choicesOf, stillTaken, summaryOf } from "./comparison";

interface ReviewProps {
  project: Project;
  source: Source;
  comparison: SpecComparison;
  back?: () => void;
  /** The choices that are left from a comparison which this one replaces. */
  takenBefore?: string[];
}

/** Only applying tells some warnings, such as that a credential was made secret. */
function report(title: string, warnings: Warning[]) {
  if (warnings.length === 0) return toast(title);

  openDialog(
    <InfoDialog wide title={title} copyable={copyableWarnings(warnings)}>
      <Warnings warnings={warnings} />
    </InfoDialog>,
  );
}

function ReviewDialog(props: ReviewProps) {
  const { project, source, comparison, back, takenBefore } = props;
  const [taken, setTaken] = useState(takenBefore ?? []);
  const [isApplying, setIsApplying] = useState(false);
  const summary = summaryOf(comparison, taken);

  async function apply() {
    setIsApplying(true);
    try {
      const approved = { digest: comparison.digest, ...choicesOf(comparison, taken) };
      const applied = await updateFromSpec(project.id, source.document, approved);

      const title = summary ? `Updated “${project.name}”: ${summary}` : `“${project.name}” is up to date`;
      const seen = new Set(comparison.warnings.map(({ message }) => message));
      report(
        title,
        applied.warnings.filter(({ message }) => !seen.has(message)),
      );
    } catch (error) {
      if (!hasStatus(error, 409)) throw error;

      const latest = await compareWithSpec(project.id, source.document);
      if (latest.digest === comparison.digest) throw error;
      openDialog(<ReviewDialog {...props} comparison={latest} takenBefore={stillTaken(taken, comparison, latest)} />);
    } finally {
      setIsApplying(false);
    }
  }

  return (
    <FormDialog
      wide
      unstoppable
      title={`Changes to “${project.name}”`}
      submitLabel="Apply"
      action={back && !isApplying && <Button onClick={back}>Back</Button>}
      onSubmit={apply}
    >
      {takenBefore && (
        <Notice tone="warn" title="Nothing was applied" alert>
          <p>The spec or the project has changed since you compared them. This is the new comparison.</p>
        </Notice>
      )}
      <p className="soft breakable">
        {source.name}:{" "}
        {summary || "nothing is new since the last update. Apply only notes this version, to compare the next one with"}
        .
      </p>
      {(summary || comparison.warnings.length > 0) && (
        <div className="stack long-report" role="region" aria-label="Comparison" tabIndex={0}>
          <ChangeLists comparison={comparison} taken={taken} onTake={isApplying ? undefined : setTaken} />
          <WarningGroups warnings={comparison.warnings} />
        </div>
      )}
    </FormDialog>
  );
}

/** Compares a project with a spec, and shows the result in place of the open dialog. */
export async function compareAndReview(project: Project, source: Source, back?: () => void) {
  const comparison = await whileDialogStays(compareWithSpec(project.id, source.document));
  if (comparison) openDialog(<ReviewDialog project={project} source={source} comparison={comparison} back={back} />);
}

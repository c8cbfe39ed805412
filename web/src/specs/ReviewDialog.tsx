import { useState } from "react";
import { hasStatus } from "../api/client";
import { compareWithSpec, updateFromSpec } from "../api/specs";
import type { Project, Warning } from "../api/types";
import type { Source } from "../transfer/sources";
import { copyableWarnings, WarningGroups, Warnings } from "../transfer/Warnings";
import { Button } from "../ui/Button";
import { FormDialog, InfoDialog, openDialog, whileDialogStays } from "../ui/dialogs";
import { toast } from "../ui/toasts";
import { ChangeLists } from "./ChangeLists";
import { choicesOf, stillTaken, summaryOf } from "./comparison";
import { OutdatedNotice, type Outdated } from "./OutdatedNotice";
import { differencesBetween, reviewOf, type Review } from "./review";

interface ReviewProps {
  project: Project;
  source: Source;
  review: Review;
  back?: () => void;
  /** Set if this review replaces one that could no longer be applied. */
  outdated?: Outdated;
}

async function readReview(project: Project, { document }: Source) {
  const comparison = await compareWithSpec(project.id, document);
  const forced = await compareWithSpec(project.id, document, { force: true });
  return reviewOf(comparison, forced);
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
  const { project, source, review, back, outdated } = props;
  const [taken, setTaken] = useState(outdated?.taken ?? []);
  const [isApplying, setIsApplying] = useState(false);
  const summary = summaryOf(review, taken);

  async function apply() {
    setIsApplying(true);
    try {
      const approved = { digest: review.digest, ...choicesOf(review, taken) };
      const applied = await updateFromSpec(project.id, source.document, approved);

      const title = summary ? `Updated “${project.name}”: ${summary}` : `“${project.name}” is up to date`;
      const seen = new Set(review.warnings.map(({ message }) => message));
      report(
        title,
        applied.warnings.filter(({ message }) => !seen.has(message)),
      );
    } catch (error) {
      if (!hasStatus(error, 409)) throw error;

      const latest = await readReview(project, source);
      if (latest.digest === review.digest) throw error;

      const kept = stillTaken(taken, review, latest);
      const news = {
        differences: differencesBetween(review, latest),
        taken: kept,
        clearedTicks: taken.length - kept.length,
      };
      openDialog(<ReviewDialog {...props} review={latest} outdated={news} />);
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
      {outdated && <OutdatedNotice source={source} outdated={outdated} />}
      <p className="soft breakable">
        {source.name}:{" "}
        {summary || "nothing is new since the last update. Apply only notes this version, to compare the next one with"}
        .
      </p>
      {(summary || review.declined.length > 0 || review.warnings.length > 0) && (
        <div className="stack long-report" role="region" aria-label="Comparison" tabIndex={0}>
          <ChangeLists review={review} taken={taken} onTake={isApplying ? undefined : setTaken} />
          <WarningGroups warnings={review.warnings} />
        </div>
      )}
    </FormDialog>
  );
}

/** Compares a project with a spec, and shows the result in place of the open dialog. */
export async function compareAndReview(project: Project, source: Source, back?: () => void) {
  const review = await whileDialogStays(readReview(project, source));
  if (review) openDialog(<ReviewDialog project={project} source={source} review={review} back={back} />);
}

import { queryClient } from "../api/cache";
import { releasesHoldingQuery } from "../api/releases";
import type { Release, Variable } from "../api/types";
import { labelOf } from "../libraries/tags";
import { AffectedReleases } from "../releases/AffectedReleases";
import { FormDialog, openDialog } from "../ui/dialogs";

interface LockDialogProps {
  variable: Variable;
  releases: Release[];
  onLock: () => void;
}

function LockDialog({ variable, releases, onLock }: LockDialogProps) {
  return (
    <FormDialog danger title={`Make “${labelOf(variable)}” secret?`} submitLabel="Make secret" onSubmit={onLock}>
      <AffectedReleases releases={releases} effect="lock" />
    </FormDialog>
  );
}

/** Calls `lock` at once if no release holds the variable, and otherwise when the person agrees. */
export async function lockAfterAsking(variable: Variable, lock: () => void) {
  const releases = await queryClient.fetchQuery(releasesHoldingQuery(variable.id));
  if (releases.length === 0) lock();
  else openDialog(<LockDialog variable={variable} releases={releases} onLock={lock} />);
}

import { useMutation } from "@tanstack/react-query";
import { Undo2 } from "lucide-react";
import { refresh } from "../api/cache";
import { hasStatus } from "../api/client";
import type { Versioned } from "../api/types";
import { restoreVersion } from "../api/versions";
import { useDrafts } from "../drafts/store";
import { Button } from "../ui/Button";
import { ErrorNotice } from "../ui/feedback";
import { isSecret } from "./changes";

const STALE = "Someone else saved this a moment ago. Compare it with how it is now, then restore again.";

interface RestoreButtonProps {
  current: Versioned;
  revision: number;
  onRestored: () => void;
}

export function RestoreButton({ current, revision, onRestored }: RestoreButtonProps) {
  const hasEdits = useDrafts((drafts) => drafts[current.id] !== undefined);

  async function restoreUnlessStale() {
    try {
      await restoreVersion(current, revision);
    } catch (error) {
      if (!hasStatus(error, 412)) throw error;

      await refresh("versions", "thing", "variables");
      throw new Error(STALE, { cause: error });
    }
  }

  const restore = useMutation({ mutationFn: restoreUnlessStale, onSuccess: onRestored });

  return (
    <>
      <div className="row">
        <Button icon={Undo2} busy={restore.isPending} onClick={() => restore.isPending || restore.mutate()}>
          Restore version {revision}
        </Button>
        <p className="grow soft small">
          This saves it as a new version.
          {isSecret(current) && " The secret's value is left as it is now."}
          {hasEdits && " Your unsaved edits stay."}
        </p>
      </div>
      <ErrorNotice title="Not restored" error={restore.error} />
    </>
  );
}

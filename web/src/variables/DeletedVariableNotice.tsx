import { useMutation } from "@tanstack/react-query";
import type { Variable } from "../api/types";
import { createVariable } from "../api/variables";
import type { Draft } from "../drafts/useDraft";
import { Button } from "../ui/Button";
import { ErrorNotice, Notice } from "../ui/feedback";

/** The ways on for edits to a variable that someone else has deleted. */
export function DeletedVariableNotice({ draft }: { draft: Draft<Variable> }) {
  const { scopeId, name, value, secret, enabled, literal, description, tags } = draft.value;
  const recreate = useMutation({
    mutationFn: () => createVariable(scopeId, { name, value, secret, enabled, literal, description, tags }),
    onSuccess: draft.discard,
  });

  return (
    <Notice alert tone="warn" title="This variable was deleted while you were editing it. Your edits are still here.">
      <p>They can be saved once it is restored from the workspace's bin.</p>
      <ErrorNotice error={recreate.error} />
      <div className="row">
        {/* The page has only the mask of a stored secret. */}
        {!draft.saved.secret && (
          <Button small busy={recreate.isPending} onClick={() => recreate.mutate()}>
            Save as a new variable
          </Button>
        )}
        <Button small onClick={draft.discard}>
          Discard my edits
        </Button>
      </div>
    </Notice>
  );
}

import { useQuery } from "@tanstack/react-query";
import { releasesHoldingQuery } from "../api/releases";
import type { Variable } from "../api/types";
import { deleteVariable } from "../api/variables";
import { offerUndo } from "../bin/undo";
import { labelOf } from "../libraries/tags";
import { AffectedReleases } from "../releases/AffectedReleases";
import { FormDialog } from "../ui/dialogs";

export function DeleteVariableDialog({ variable, onDeleted }: { variable: Variable; onDeleted: () => void }) {
  // A release has its own copy of a plain value, so only a secret's deletion reaches it.
  const holding = useQuery({ ...releasesHoldingQuery(variable.id), enabled: variable.secret });

  async function remove() {
    await deleteVariable(variable);
    onDeleted();
    offerUndo({ id: variable.id, name: labelOf(variable) });
  }

  return (
    <FormDialog
      danger
      title={`Delete the variable “${labelOf(variable)}”?`}
      submitLabel="Delete"
      disabled={holding.isLoading}
      onSubmit={remove}
    >
      <p>
        It goes to the workspace's bin, from which it can be restored. Requests that use it get the next definition of
        the name, or are blocked if there is none.
      </p>
      <AffectedReleases releases={holding.data} error={holding.error} effect="delete" />
    </FormDialog>
  );
}

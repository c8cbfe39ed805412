import { useQuery } from "@tanstack/react-query";
import { releasesHoldingQuery } from "../api/releases";
import type { Variable } from "../api/types";
import { AffectedReleases, type ReleaseEffect } from "../releases/AffectedReleases";
import { FormDialog, openDialog } from "../ui/dialogs";
import { Notice } from "../ui/feedback";
import { inEffect, isComplete, type Fields } from "./fields";
import { OverlapNotice } from "./OverlapNotice";
import { useVariableEdits } from "./useVariableEdits";
import { VariableFields } from "./VariableFields";

/** What saving `fields` would do to a release that holds the variable, if anything. */
function effectOnReleases(variable: Variable, fields: Fields): ReleaseEffect | undefined {
  if (!variable.secret) return fields.secret ? "lock" : undefined;
  if (!fields.secret) return "unlock";

  const isReplaced = fields.value !== "" || fields.ref !== variable.ref;
  return isReplaced ? "replace" : undefined;
}

function EditDialog({ opened, initial }: { opened: Variable; initial: Partial<Fields> }) {
  const edits = useVariableEdits(opened, initial);
  const { variable, isDeleted } = edits;
  const fields = inEffect(edits.fields);

  const hasStoredText = variable.secret && variable.ref === null && !isDeleted;
  const lacksText = variable.secret && fields.value === "" && fields.ref === null;
  const needsValue = lacksText && !(hasStoredText && fields.secret);

  const holding = useQuery({ ...releasesHoldingQuery(variable.id), enabled: !isDeleted });
  const effect = isDeleted ? undefined : effectOnReleases(variable, fields);
  const awaitsReleases = effect !== undefined && holding.isLoading;

  return (
    <FormDialog
      title="Edit variable"
      submitLabel={isDeleted ? "Save as a new variable" : "Save"}
      disabled={!isComplete(fields) || needsValue || awaitsReleases || edits.overlap.length > 0}
      onSubmit={edits.save}
    >
      <VariableFields typed={edits.fields} stored={hasStoredText} empty={variable.empty} onChange={edits.change}>
        {effect && <AffectedReleases releases={holding.data} error={holding.error} effect={effect} />}
      </VariableFields>
      <OverlapNotice edits={edits} />
      {isDeleted && <Notice alert tone="warn" title="This variable was deleted while you were editing it." />}
    </FormDialog>
  );
}

export function editVariable(variable: Variable, initial: Partial<Fields> = {}) {
  openDialog(<EditDialog opened={variable} initial={initial} />);
}

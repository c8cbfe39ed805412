import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { releasesHoldingQuery } from "../api/releases";
import type { Variable } from "../api/types";
import { createVariable } from "../api/variables";
import { AffectedReleases, type ReleaseEffect } from "../releases/AffectedReleases";
import { FormDialog, openDialog } from "../ui/dialogs";
import { Notice } from "../ui/feedback";
import { Field, Select } from "../ui/fields";
import { BLANK_FIELDS, inEffect, toBody, type Fields } from "./fields";
import { OverlapNotice } from "./OverlapNotice";
import { useVariableEdits } from "./useVariableEdits";
import { VariableFields } from "./VariableFields";

export interface ScopeOption {
  value: string;
  label: string;
}

const isComplete = (fields: Fields) => fields.name !== "" && inEffect(fields).ref !== "";

function DefineDialog({ initial, scopes }: { initial: Partial<Fields>; scopes: ScopeOption[] }) {
  const [fields, setFields] = useState<Fields>({ ...BLANK_FIELDS, ...initial });
  const [scopeId, setScopeId] = useState(scopes[0]?.value ?? "");
  return (
    <FormDialog
      title="Define a variable"
      submitLabel="Define"
      disabled={!isComplete(fields)}
      onSubmit={() => createVariable(scopeId, toBody(fields))}
    >
      <VariableFields typed={fields} onChange={(part) => setFields({ ...fields, ...part })}>
        <Field label="Scope" hint={scopes.length > 1 && "A definition higher in this list wins over a lower one."}>
          <Select label="Scope" value={scopeId} options={scopes} onChange={setScopeId} />
        </Field>
      </VariableFields>
    </FormDialog>
  );
}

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

export function defineVariable(initial: Partial<Fields>, scopes: ScopeOption[]) {
  openDialog(<DefineDialog initial={initial} scopes={scopes} />);
}

export function editVariable(variable: Variable, initial: Partial<Fields> = {}) {
  openDialog(<EditDialog opened={variable} initial={initial} />);
}

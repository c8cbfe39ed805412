import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { refresh, queryClient } from "../api/cache";
import { hasStatus } from "../api/client";
import { releasesHoldingQuery } from "../api/releases";
import type { Variable } from "../api/types";
import { createVariable, updateVariable, variablesQuery } from "../api/variables";
import { AffectedReleases, type ReleaseEffect } from "../releases/AffectedReleases";
import { FormDialog, openDialog } from "../ui/dialogs";
import { Field, Select } from "../ui/fields";
import { ORDINARY, VariableFields, type Fields } from "./VariableFields";

export interface ScopeOption {
  value: string;
  label: string;
}

function DefineDialog({ initial, scopes }: { initial: Partial<Fields>; scopes: ScopeOption[] }) {
  const [fields, setFields] = useState<Fields>({
    name: "",
    value: "",
    secret: false,
    literal: false,
    description: "",
    ...ORDINARY,
    ...initial,
  });
  const [scopeId, setScopeId] = useState(scopes[0]?.value ?? "");
  return (
    <FormDialog
      title="Define a variable"
      submitLabel="Define"
      disabled={!fields.name || fields.ref === ""}
      onSubmit={() => createVariable(scopeId, fields.ref ? { ...fields, value: undefined } : fields)}
    >
      <VariableFields fields={fields} onChange={(part) => setFields({ ...fields, ...part })}>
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

function EditDialog({ variable, initial }: { variable: Variable; initial: Partial<Fields> }) {
  const [changes, setChanges] = useState(initial);
  const [revision, setRevision] = useState(variable.revision);
  const fields = { ...variable, value: variable.secret ? "" : variable.value, ...changes };
  const keepsSecret = variable.secret && fields.value === "";
  const needsValue = keepsSecret && (!fields.secret || (variable.ref !== null && fields.ref === null));

  const holding = useQuery(releasesHoldingQuery(variable.id));
  const effect = effectOnReleases(variable, fields);
  const awaitsReleases = effect !== undefined && holding.isLoading;

  async function save() {
    try {
      await updateVariable(variable, keepsSecret || fields.ref ? { ...changes, value: undefined } : changes, revision);
    } catch (error) {
      if (!hasStatus(error, 412)) throw error;
      await refresh("variables");
      const theirs = queryClient
        .getQueryData(variablesQuery(variable.scopeId).queryKey)
        ?.find(({ id }) => id === variable.id);
      if (!theirs) throw error;
      setRevision(theirs.revision);
      throw new Error(
        `Someone else saved this meanwhile, as ${theirs.name} = ${theirs.value.slice(0, 200)}. Save again to put your edits on top.`,
        { cause: error },
      );
    }
  }

  return (
    <FormDialog
      title="Edit variable"
      submitLabel="Save"
      disabled={!fields.name || needsValue || fields.ref === "" || awaitsReleases}
      onSubmit={save}
    >
      <VariableFields
        fields={fields}
        stored={variable.secret && !variable.ref}
        empty={variable.empty}
        onChange={(part) => setChanges({ ...changes, ...part })}
      >
        {effect && <AffectedReleases releases={holding.data} error={holding.error} effect={effect} />}
      </VariableFields>
    </FormDialog>
  );
}

export function defineVariable(initial: Partial<Fields>, scopes: ScopeOption[]) {
  openDialog(<DefineDialog initial={initial} scopes={scopes} />);
}

export function editVariable(variable: Variable, initial: Partial<Fields> = {}) {
  openDialog(<EditDialog variable={variable} initial={initial} />);
}

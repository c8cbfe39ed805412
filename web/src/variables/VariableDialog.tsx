import { useState, type ReactNode } from "react";
import { refresh, queryClient } from "../api/cache";
import { hasStatus } from "../api/client";
import type { Variable } from "../api/types";
import { createVariable, updateVariable, variablesQuery } from "../api/variables";
import { FormDialog, openDialog } from "../ui/dialogs";
import { CheckField, Field, Select, TextInput } from "../ui/fields";
import { ValueField } from "./ValueField";

export interface ScopeOption {
  value: string;
  label: string;
}

type Fields = Pick<Variable, "name" | "value" | "secret" | "literal" | "description">;

interface VariableFieldsProps {
  fields: Fields;
  onChange: (part: Partial<Fields>) => void;
  /** Whether a secret is stored already, which an empty value keeps. */
  stored?: boolean;
  children?: ReactNode;
}

function VariableFields({ fields, onChange, stored, children }: VariableFieldsProps) {
  const [named] = useState(fields.name !== "");
  return (
    <>
      <Field label="Name">
        <TextInput label="Name" className="mono" value={fields.name} onChange={(name) => onChange({ name })} />
      </Field>
      <ValueField
        autoFocus={named}
        value={fields.value}
        secret={fields.secret}
        placeholder={stored && fields.secret ? "Leave empty to keep the secret" : undefined}
        hint={
          stored && !fields.secret ? "Making a secret plain takes a new value. The old one is not shown." : undefined
        }
        onChange={(value) => onChange({ value })}
      />
      {children}
      <Field label="Description">
        <TextInput
          label="Description"
          placeholder="Optional"
          value={fields.description}
          onChange={(description) => onChange({ description })}
        />
      </Field>
      <CheckField
        label="Secret"
        hint="Sealed on the server, and masked in previews, responses and history."
        value={fields.secret}
        onChange={(secret) => onChange({ secret })}
      />
      <CheckField
        label="Literal"
        hint="Sent as it is: a {{name}} inside it is not replaced."
        value={fields.literal}
        onChange={(literal) => onChange({ literal })}
      />
    </>
  );
}

function DefineDialog({ initial, scopes }: { initial: Partial<Fields>; scopes: ScopeOption[] }) {
  const [fields, setFields] = useState<Fields>({
    name: "",
    value: "",
    secret: false,
    literal: false,
    description: "",
    ...initial,
  });
  const [scopeId, setScopeId] = useState(scopes[0]?.value ?? "");
  return (
    <FormDialog
      title="Define a variable"
      submitLabel="Define"
      disabled={!fields.name}
      onSubmit={() => createVariable(scopeId, fields)}
    >
      <VariableFields fields={fields} onChange={(part) => setFields({ ...fields, ...part })}>
        <Field label="Scope" hint={scopes.length > 1 && "A definition higher in this list wins over a lower one."}>
          <Select label="Scope" value={scopeId} options={scopes} onChange={setScopeId} />
        </Field>
      </VariableFields>
    </FormDialog>
  );
}

function EditDialog({ variable, initial }: { variable: Variable; initial: Partial<Fields> }) {
  const [changes, setChanges] = useState(initial);
  const [revision, setRevision] = useState(variable.revision);
  const fields = { ...variable, value: variable.secret ? "" : variable.value, ...changes };
  const keepsSecret = variable.secret && fields.value === "";

  async function save() {
    try {
      await updateVariable(variable, keepsSecret ? { ...changes, value: undefined } : changes, revision);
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
      disabled={!fields.name || (keepsSecret && !fields.secret)}
      onSubmit={save}
    >
      <VariableFields
        fields={fields}
        stored={variable.secret}
        onChange={(part) => setChanges({ ...changes, ...part })}
      />
    </FormDialog>
  );
}

export function defineVariable(initial: Partial<Fields>, scopes: ScopeOption[]) {
  openDialog(<DefineDialog initial={initial} scopes={scopes} />);
}

export function editVariable(variable: Variable, initial: Partial<Fields> = {}) {
  openDialog(<EditDialog variable={variable} initial={initial} />);
}

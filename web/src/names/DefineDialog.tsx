import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import type { Variable } from "../api/types";
import { createVariable, updateVariable, variablesQuery } from "../api/variables";
import { isMasked, SecretCheck } from "../outputs/SecretCheck";
import { FormDialog } from "../ui/dialogs";
import { Notice } from "../ui/feedback";
import { SelectField } from "../ui/fields";
import { ReadOnly } from "../ui/readOnly";
import { BLANK_FIELDS, isComplete, toBody, type Fields } from "../variables/fields";
import { ValueField } from "../variables/ValueField";
import { VariableFields } from "../variables/VariableFields";
import { standsForCredential } from "./credentialUse";

export interface ScopeOption {
  value: string;
  label: string;
}

/** Where a name can be given a value. */
export interface Places {
  /** Strongest first. */
  scopes: ScopeOption[];
  /** The scope that is chosen at first. Without it, the first one is. */
  usualScopeId?: string;
  /** The page's thing as it is being edited, and those that it inherits from. They show what a name is used for. */
  things?: object[];
  /** Makes it one of the user's own values. */
  defineForMe?: (value: Pick<Fields, "name" | "value" | "secret">) => Promise<unknown>;
}

const ONLY_ME: ScopeOption = { value: "me", label: "Only me" };

/** It keeps what the dialog does not show of it, and stays secret. */
function replace(existing: Variable, fields: Fields) {
  const { value, ref, secret, literal, description, hosts, anywhere } = toBody(fields);
  const body = {
    value,
    literal,
    enabled: true,
    secret: secret || existing.secret,
    description: description || existing.description,
    ...(ref !== existing.ref && { ref }),
    ...(hosts.length > 0 && { hosts, anywhere }),
  };
  return updateVariable(existing, body, existing.revision);
}

function startingFields(initial: Partial<Fields>, { things = [] }: Places): Fields {
  const secret = initial.secret ?? standsForCredential(initial.name ?? "", things);
  return { ...BLANK_FIELDS, ...initial, secret };
}

function OwnValueFields({ fields, change }: { fields: Fields; change: (part: Partial<Fields>) => void }) {
  return (
    <>
      <ValueField autoFocus value={fields.value} secret={isMasked(fields)} onChange={(value) => change({ value })} />
      <SecretCheck of={fields} onChange={(secret) => change({ secret })} />
    </>
  );
}

export function DefineDialog({ initial, places }: { initial: Partial<Fields>; places: Places }) {
  const { scopes, usualScopeId, defineForMe } = places;
  const options = defineForMe ? [...scopes, ONLY_ME] : scopes;
  const [fields, setFields] = useState(() => startingFields(initial, places));
  const [scopeId, setScopeId] = useState(
    (options.find(({ value }) => value === usualScopeId) ?? options[0])?.value ?? "",
  );
  const change = (part: Partial<Fields>) => setFields({ ...fields, ...part });

  const isForMe = scopeId === ONLY_ME.value;
  const inScope = useQuery({ ...variablesQuery(scopeId), enabled: !isForMe });
  const existing = inScope.data?.find(({ name, tags }) => name === fields.name && tags.length === 0);

  function submit() {
    const { name, value, secret } = fields;
    if (isForMe) return defineForMe?.({ name, value, secret });
    return existing ? replace(existing, fields) : createVariable(scopeId, toBody(fields));
  }

  const hint = isForMe
    ? "Only your own sends use it, under the environments that are chosen now."
    : scopes.length > 1 && "Everyone shares it. Among scopes, one higher in this list wins.";

  return (
    <FormDialog
      title={isForMe ? `Define ${fields.name} for yourself` : "Define a variable"}
      submitLabel={existing ? "Replace" : "Define"}
      disabled={!isComplete(fields) || inScope.isLoading}
      onSubmit={submit}
    >
      <ReadOnly value={false}>
        <SelectField label="Scope" hint={hint} value={scopeId} options={options} onChange={setScopeId} />
        {existing && (
          <Notice tone="warn">
            {existing.enabled
              ? "This scope defines the name already. Its value will be replaced."
              : "This scope has a disabled definition of the name. It will get this value, and be enabled."}
          </Notice>
        )}
        {isForMe ? (
          <OwnValueFields fields={fields} change={change} />
        ) : (
          <VariableFields typed={fields} onChange={change} />
        )}
      </ReadOnly>
    </FormDialog>
  );
}

import { useState, type ReactNode } from "react";
import { useMay } from "../team/permissions";
import { ChipsInput } from "../ui/ChipsInput";
import { CheckField, Field, TextInput } from "../ui/fields";
import { inEffect, type Fields } from "./fields";
import { ValueField } from "./ValueField";

interface VariableFieldsProps {
  typed: Fields;
  onChange: (part: Partial<Fields>) => void;
  /** Whether a secret is stored already, which an empty value keeps. */
  stored?: boolean;
  /** Whether that stored secret has no text. */
  empty?: boolean;
  children?: ReactNode;
}

export function VariableFields({ typed, onChange, stored, empty, children }: VariableFieldsProps) {
  const owner = useMay("owner");
  const fields = inEffect(typed);
  const [lastRef, setLastRef] = useState("");
  const [named] = useState(fields.name !== "");
  const keepHint = empty ? "This secret is empty" : "Leave empty to keep the secret";

  function setExternal(external: boolean) {
    if (external) {
      onChange({ ref: typed.ref ?? lastRef, secret: true });
    } else {
      setLastRef(typed.ref ?? "");
      onChange({ ref: null });
    }
  }

  return (
    <>
      <Field label="Name">
        <TextInput label="Name" className="mono" value={fields.name} onChange={(name) => onChange({ name })} />
      </Field>
      {fields.ref === null ? (
        <ValueField
          autoFocus={named}
          value={fields.value}
          secret={fields.secret}
          placeholder={stored && fields.secret ? keepHint : undefined}
          hint={
            stored && !fields.secret ? "Making a secret plain takes a new value. The old one is not shown." : undefined
          }
          onChange={(value) => onChange({ value })}
        />
      ) : (
        <Field
          label="Reference"
          hint="vault://mount/data/path (without data/ for KV 1), aws-sm://region/name or azure-kv://vault/name. Add #key for one key of it."
        >
          <TextInput
            label="Reference"
            className="mono"
            autoFocus
            readOnly={!owner}
            placeholder="vault://kv/data/app#password"
            value={fields.ref}
            onChange={(ref) => onChange({ ref })}
          />
        </Field>
      )}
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
      {fields.secret && (
        <Field
          label="Hosts"
          hint={`With hosts, it is sent nowhere else, by anyone.${stored && !owner ? " Widening them takes an owner, or a new value." : ""}`}
        >
          <ChipsInput
            label="Hosts"
            placeholder="Any. For example api.example.com or *.example.com"
            value={fields.hosts}
            onChange={(hosts) => onChange({ hosts })}
          />
        </Field>
      )}
      {fields.hosts.length > 0 && (
        <CheckField
          label="Anywhere in the request"
          hint="In the path, query and body too, and not only in auth and headers."
          value={fields.anywhere}
          onChange={(anywhere) => onChange({ anywhere })}
        />
      )}
      {(owner || fields.ref !== null) && (
        <CheckField
          label="External"
          hint="Fetched from a secret store when a send needs it, and never stored here."
          value={fields.ref !== null}
          onChange={setExternal}
        />
      )}
      {fields.ref === null && (
        <CheckField
          label="Literal"
          hint="Sent as it is: a {{name}} inside it is not replaced."
          value={fields.literal}
          onChange={(literal) => onChange({ literal })}
        />
      )}
    </>
  );
}

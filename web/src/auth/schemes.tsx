import type { ReactNode } from "react";
import type { Auth } from "../api/types";
import { TemplateField } from "../names/TemplateField";
import { Field, optionsOf, Select } from "../ui/fields";

export interface SchemeProps<Type extends Auth["type"]> {
  auth: Extract<Auth, { type: Type }>;
  change: (part: Partial<Extract<Auth, { type: Type }>>) => void;
}

interface Scheme<Type extends Auth["type"]> {
  title: string;
  blank: Extract<Auth, { type: Type }>;
  Fields?: (props: SchemeProps<Type>) => ReactNode;
}

const CREDENTIAL_HINT = "Use a {{name}}, or type the credential: saving moves it into a secret variable.";

function AuthField(props: { label: string; value: string; hint?: string; onChange: (value: string) => void }) {
  const { hint, ...field } = props;
  return (
    <Field label={props.label} hint={hint}>
      <TemplateField {...field} />
    </Field>
  );
}

/** Each kind of auth, in the order of the list. */
export const schemes: { [Type in Auth["type"]]: Scheme<Type> } = {
  inherit: { title: "Inherit", blank: { type: "inherit" } },
  none: { title: "No auth", blank: { type: "none" } },
  bearer: {
    title: "Bearer token",
    blank: { type: "bearer", token: "" },
    Fields: ({ auth, change }) => (
      <AuthField label="Token" hint={CREDENTIAL_HINT} value={auth.token} onChange={(token) => change({ token })} />
    ),
  },
  basic: {
    title: "Basic",
    blank: { type: "basic", username: "", password: "" },
    Fields: ({ auth, change }) => (
      <>
        <AuthField label="Username" value={auth.username} onChange={(username) => change({ username })} />
        <AuthField
          label="Password"
          hint={CREDENTIAL_HINT}
          value={auth.password}
          onChange={(password) => change({ password })}
        />
      </>
    ),
  },
  apiKey: {
    title: "API key",
    blank: { type: "apiKey", name: "X-Api-Key", value: "", in: "header" },
    Fields: ({ auth, change }) => (
      <>
        <AuthField label="Key name" value={auth.name} onChange={(name) => change({ name })} />
        <AuthField label="Key" hint={CREDENTIAL_HINT} value={auth.value} onChange={(value) => change({ value })} />
        <Field label="Send in">
          <Select
            label="Send in"
            value={auth.in}
            options={optionsOf({ header: "A header", query: "The query" })}
            onChange={(place) => change({ in: place })}
          />
        </Field>
      </>
    ),
  },
};

import type { ComponentProps } from "react";
import { Field, TextInput } from "../ui/fields";

const SHORTEST = 10;

type PasswordFieldProps = ComponentProps<typeof TextInput> & { hint?: string };

export function PasswordField({ hint, ...input }: PasswordFieldProps) {
  return (
    <Field label={input.label} hint={hint}>
      <TextInput type="password" autoComplete="current-password" required {...input} />
    </Field>
  );
}

export function NewPasswordField(input: Omit<PasswordFieldProps, "label">) {
  return (
    <PasswordField
      label="New password"
      hint={`At least ${SHORTEST} characters.`}
      autoComplete="new-password"
      minLength={SHORTEST}
      {...input}
    />
  );
}

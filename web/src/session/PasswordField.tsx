import type { ComponentProps } from "react";
import { TextField } from "../ui/fields";

const SHORTEST = 10;

type PasswordFieldProps = ComponentProps<typeof TextField>;

export function PasswordField(input: PasswordFieldProps) {
  return <TextField type="password" autoComplete="current-password" required {...input} />;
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

import { TemplateField } from "../names/TemplateField";
import { Field } from "../ui/fields";

export const CREDENTIAL_HINT = "Use a {{name}}, or type the credential: saving moves it into a secret variable.";

interface AuthFieldProps {
  label: string;
  value: string;
  hint?: string;
  placeholder?: string;
  multiline?: boolean;
  onChange: (value: string) => void;
}

export function AuthField({ hint, ...field }: AuthFieldProps) {
  return (
    <Field label={field.label} hint={hint}>
      <TemplateField {...field} />
    </Field>
  );
}

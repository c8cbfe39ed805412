import { Field, SecretInput, submitOnEnter, TextArea } from "../ui/fields";

interface ValueFieldProps {
  value: string;
  secret: boolean;
  placeholder?: string;
  hint?: string;
  autoFocus?: boolean;
  onChange: (value: string) => void;
}

/** The value of a variable, output or override in a dialog. Enter submits, and Shift+Enter breaks the line. */
export function ValueField({ secret, hint, ...input }: ValueFieldProps) {
  return (
    <Field label="Value" hint={hint}>
      {secret ? (
        <SecretInput label="Value" {...input} />
      ) : (
        <TextArea
          label="Value"
          className="mono"
          rows={Math.min(8, input.value.split("\n").length)}
          spellCheck={false}
          onKeyDown={submitOnEnter}
          {...input}
        />
      )}
    </Field>
  );
}

import { useState } from "react";
import { FormDialog } from "../ui/dialogs";
import { Field, TextInput } from "../ui/fields";

interface NameDialogProps {
  title: string;
  submitLabel: string;
  initial?: string;
  onSubmit: (name: string) => unknown;
}

export function NameDialog({ initial = "", onSubmit, ...dialog }: NameDialogProps) {
  const [name, setName] = useState(initial);
  return (
    <FormDialog {...dialog} disabled={!name.trim()} onSubmit={() => onSubmit(name.trim())}>
      <Field label="Name">
        <TextInput label="Name" value={name} onChange={setName} />
      </Field>
    </FormDialog>
  );
}

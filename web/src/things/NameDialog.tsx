import { useState } from "react";
import { FormDialog } from "../ui/dialogs";
import { TextField } from "../ui/fields";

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
      <TextField label="Name" value={name} onChange={setName} />
    </FormDialog>
  );
}

import { useState } from "react";
import { createStore, replaceStore } from "../api/secretStores";
import type { SecretStore, SecretStoreFields } from "../api/types";
import { FormDialog } from "../ui/dialogs";
import { Field, SecretInput, TextInput } from "../ui/fields";
import { storeKinds } from "./kinds";

interface StoreDialogProps {
  workspaceId: string;
  kind: SecretStore["kind"];
  old?: SecretStore;
  onSaved: () => void;
}

export function StoreDialog({ workspaceId, kind, old, onSaved }: StoreDialogProps) {
  const { title, fields } = storeKinds[kind];
  const [typed, setTyped] = useState<Record<string, string | null | undefined>>({ ...old });

  async function save() {
    const given = fields.filter(({ name }) => typed[name]).map(({ name }) => [name, typed[name]]);
    const body = { kind, ...Object.fromEntries(given) } as SecretStoreFields;
    await (old ? replaceStore(old.id, body) : createStore(workspaceId, body));
    onSaved();
  }

  return (
    <FormDialog
      title={old ? `Replace the connection to ${title}` : `Connect ${title}`}
      submitLabel={old ? "Replace" : "Connect"}
      disabled={fields.some(({ name, optional }) => !optional && !typed[name])}
      onSubmit={save}
    >
      <p className="soft">
        {old
          ? "Enter the credential again, so that the old one never goes to a new address."
          : "The credential is sealed on the server, and nobody can read it back."}
      </p>
      {fields.map(({ name, label, placeholder, secret, optional }) => {
        const Input = secret ? SecretInput : TextInput;
        return (
          <Field key={name} label={label}>
            <Input
              label={label}
              placeholder={optional ? "Optional" : placeholder}
              value={typed[name] ?? ""}
              onChange={(text) => setTyped({ ...typed, [name]: text })}
            />
          </Field>
        );
      })}
    </FormDialog>
  );
}

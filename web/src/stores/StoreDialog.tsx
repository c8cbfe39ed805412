import { useState } from "react";
import { createStore, replaceStore } from "../api/secretStores";
import type { SecretStore, SecretStoreFields } from "../api/types";
import { useMe } from "../session/useMe";
import { FormDialog } from "../ui/dialogs";
import { Field, SecretInput, SelectField, TextInput } from "../ui/fields";
import { settingsOf, storeKinds, wayOf, type SignInWay } from "./kinds";

interface StoreDialogProps {
  workspaceId: string;
  kind: SecretStore["kind"];
  /** The connection that it replaces. */
  old?: SecretStore;
  onSaved: () => void;
}

function aboutSaving(way: SignInWay, old: SecretStore | undefined) {
  if (way.isLoan) {
    return "This lends the server's own identity. The workspace's owners can read all below the prefix, and only you can change the loan.";
  }
  if (old) return "Enter the credential again, so that the old one never goes to a new address.";
  return "The credential is sealed on the server, and nobody can read it back.";
}

export function StoreDialog({ workspaceId, kind, old, onSaved }: StoreDialogProps) {
  const isAdministrator = useMe()?.admin;
  const [auth, setAuth] = useState(old?.auth);
  const [typed, setTyped] = useState(settingsOf(old));

  const { title, ways } = storeKinds[kind];
  const offered = ways.filter((way) => isAdministrator || !way.isLoan);
  const way = wayOf(kind, auth);
  const connectLabel = way.isLoan ? "Lend" : "Connect";

  async function save() {
    const filledIn = way.fields.filter(({ name }) => typed[name]);
    const settings = Object.fromEntries(filledIn.map(({ name }) => [name, typed[name]]));
    const body = { kind, auth: way.auth, ...settings } as SecretStoreFields;

    await (old ? replaceStore(old.id, body) : createStore(workspaceId, body));
    onSaved();
  }

  return (
    <FormDialog
      title={old ? `Replace the connection to ${title}` : `Connect ${title}`}
      submitLabel={old ? "Replace" : connectLabel}
      disabled={way.fields.some(({ name, optional }) => !optional && !typed[name])}
      onSubmit={save}
    >
      {ways.length > 1 && (
        <SelectField
          label="Sign in with"
          hint={!isAdministrator && "The administrator can also lend the server's own identity."}
          value={way.auth}
          options={offered.map((each) => ({ value: each.auth, label: each.title }))}
          onChange={setAuth}
        />
      )}
      <p className="soft">{aboutSaving(way, old)}</p>
      {way.fields.map(({ name, label, placeholder, hint, secret, optional }) => {
        const Input = secret ? SecretInput : TextInput;
        return (
          <Field key={name} label={label} hint={hint}>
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

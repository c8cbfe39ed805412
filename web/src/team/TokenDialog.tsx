import { useState } from "react";
import { createToken } from "../api/team";
import type { Limits, Role } from "../api/types";
import { canBeLimited, LimitsFields } from "../limits/LimitsFields";
import { FormDialog, openDialog } from "../ui/dialogs";
import { CheckField, Field, Select, TextInput } from "../ui/fields";
import { IssuedTokenDialog } from "./IssuedTokenDialog";
import { RoleField } from "./RoleField";

const DAY_MS = 24 * 60 * 60 * 1000;
const lifetimes = [
  ...["7", "30", "90", "365"].map((days) => ({ value: days, label: `In ${days} days` })),
  { value: "", label: "Never" },
];

const inDays = (days: string) => (days ? new Date(Date.now() + Number(days) * DAY_MS).toISOString() : undefined);

export function TokenDialog({ workspaceId }: { workspaceId?: string }) {
  const [name, setName] = useState("");
  const [role, setRole] = useState<Role>("runner");
  const [readSecrets, setReadSecrets] = useState(false);
  const [days, setDays] = useState("90");
  const [chosenLimits, setLimits] = useState<Limits | null>(null);
  const limits = canBeLimited(role) ? chosenLimits : null;

  async function create() {
    const { token } = await createToken(workspaceId, {
      name: name.trim(),
      expiresAt: inDays(days),
      ...(workspaceId && { role, limits, readSecrets: readSecrets && !limits }),
    });
    openDialog(<IssuedTokenDialog name={name.trim()} token={token} />);
  }

  return (
    <FormDialog title="New token" submitLabel="Create" disabled={!name.trim()} onSubmit={create}>
      <Field label="Name" hint={workspaceId && "History and the audit log call it by this."}>
        <TextInput label="Name" placeholder={workspaceId ? "CI" : "Laptop"} value={name} onChange={setName} />
      </Field>
      <div className={workspaceId && "columns"}>
        {workspaceId && <RoleField value={role} onChange={setRole} />}
        <Field label="Expires">
          <Select label="Expires" value={days} options={lifetimes} onChange={setDays} />
        </Field>
      </div>
      {workspaceId && canBeLimited(role) && (
        <LimitsFields
          workspaceId={workspaceId}
          role={role}
          hint="A token's limits cannot be changed later."
          value={limits}
          onChange={setLimits}
        />
      )}
      {workspaceId && !limits && (
        <CheckField
          label="Reads secrets"
          hint="Gets the real values of secrets among flat values. For a deployment, and not for an agent."
          value={readSecrets}
          onChange={setReadSecrets}
        />
      )}
    </FormDialog>
  );
}

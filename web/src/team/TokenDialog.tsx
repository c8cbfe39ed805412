import { useState } from "react";
import { createToken } from "../api/team";
import type { Limits, Role } from "../api/types";
import { canBeLimited, LimitsFields } from "../limits/LimitsFields";
import { FormDialog, openDialog } from "../ui/dialogs";
import { CheckField, SelectField, TextField } from "../ui/fields";
import { IssuedTokenDialog } from "./IssuedTokenDialog";
import { RoleField } from "./RoleField";
import { expiryAfter, lifetimes } from "./tokenExpiry";

/** Makes a service token of a workspace, or without one a personal token. */
export function TokenDialog({ workspaceId }: { workspaceId?: string }) {
  const [name, setName] = useState("");
  const [role, setRole] = useState<Role>("runner");
  const [readSecrets, setReadSecrets] = useState(false);
  const [lifetime, setLifetime] = useState("90");
  const [chosenLimits, setLimits] = useState<Limits | null>(null);
  const limits = canBeLimited(role) ? chosenLimits : null;

  async function create() {
    const { token } = await createToken(workspaceId, {
      name: name.trim(),
      expiresAt: expiryAfter(lifetime),
      ...(workspaceId && { role, limits, readSecrets: readSecrets && !limits }),
    });
    openDialog(<IssuedTokenDialog name={name.trim()} token={token} />);
  }

  return (
    <FormDialog title="New token" submitLabel="Create" disabled={!name.trim()} onSubmit={create}>
      <TextField
        label="Name"
        hint={workspaceId && "History and the audit log call it by this."}
        placeholder={workspaceId ? "CI" : "Laptop"}
        value={name}
        onChange={setName}
      />
      <div className={workspaceId && "columns"}>
        {workspaceId && <RoleField value={role} onChange={setRole} />}
        <SelectField label="Expires" value={lifetime} options={lifetimes} onChange={setLifetime} />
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

import { useState } from "react";
import { createToken } from "../api/team";
import type { Role } from "../api/types";
import { FormDialog } from "../ui/dialogs";
import { CheckField, Field, Select, TextInput } from "../ui/fields";
import { RoleField } from "./RoleField";
import { showOnce } from "./showOnce";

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

  async function create() {
    const { token } = await createToken(workspaceId, {
      name: name.trim(),
      expiresAt: inDays(days),
      ...(workspaceId && { role, readSecrets }),
    });
    showOnce(
      `The token “${name.trim()}”`,
      "Token",
      token,
      `It is shown this once. Commands read it from HUSHPOST_TOKEN, and an agent sends it to ${location.origin}/mcp.`,
    );
  }

  return (
    <FormDialog title="New token" submitLabel="Create" disabled={!name.trim()} onSubmit={create}>
      <Field label="Name" hint={workspaceId && "History and the audit log call it by this."}>
        <TextInput label="Name" placeholder={workspaceId ? "CI" : "Laptop"} value={name} onChange={setName} />
      </Field>
      {workspaceId && <RoleField value={role} onChange={setRole} />}
      <Field label="Expires">
        <Select label="Expires" value={days} options={lifetimes} onChange={setDays} />
      </Field>
      {workspaceId && (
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

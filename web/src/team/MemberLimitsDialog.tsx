import { useState } from "react";
import { setMember } from "../api/team";
import { LimitsFields } from "../limits/LimitsFields";
import { FormDialog } from "../ui/dialogs";
import type { MemberProps } from "./MemberDialogs";

export function MemberLimitsDialog({ workspaceId, member }: MemberProps) {
  const { userId, name, role } = member;
  const [limits, setLimits] = useState(member.limits);
  const save = () => setMember(workspaceId, userId, { role, limits });

  return (
    <FormDialog title={`The limits of ${name}`} submitLabel="Save" onSubmit={save}>
      <LimitsFields
        workspaceId={workspaceId}
        role={role}
        hint="They bind this person's own tokens too."
        value={limits}
        onChange={setLimits}
      />
    </FormDialog>
  );
}

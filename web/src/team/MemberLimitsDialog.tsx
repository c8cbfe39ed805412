import { useState } from "react";
import { queryClient } from "../api/cache";
import { membersQuery, setMember } from "../api/team";
import { LimitsFields } from "../limits/LimitsFields";
import { FormDialog } from "../ui/dialogs";
import type { MemberProps } from "./MemberDialogs";

export function MemberLimitsDialog({ workspaceId, member }: MemberProps) {
  const { userId, name, role } = member;
  const [limits, setLimits] = useState(member.limits);

  // The call sets the role too, which must not undo what another owner has done meanwhile.
  async function save() {
    const members = await queryClient.fetchQuery({ ...membersQuery(workspaceId), staleTime: 0 });
    const current = members.find((other) => other.userId === userId);
    if (current?.role !== role) {
      throw new Error(`${name} was removed or given another role meanwhile, so nothing was saved.`);
    }
    return setMember(workspaceId, userId, { role, limits });
  }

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

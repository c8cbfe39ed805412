import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { membersQuery, removeMember, setMember } from "../api/team";
import type { Member } from "../api/types";
import { canBeLimited } from "../limits/LimitsFields";
import { useMe } from "../session/useMe";
import { FormDialog } from "../ui/dialogs";
import { Notice } from "../ui/feedback";
import { CheckField } from "../ui/fields";
import { isLastOwner, LastOwner } from "./LastOwner";
import { roleIn } from "./permissions";
import { RoleField } from "./RoleField";
import { TokensLeftBehind } from "./TokensLeftBehind";
import { useTokensLeftBehind } from "./useTokensLeftBehind";

export interface MemberProps {
  workspaceId: string;
  member: Member;
}

/** What must be settled before a member leaves or stops being an owner: the workspace's owners, and their tokens. */
function useDeparture({ workspaceId, member }: MemberProps) {
  const me = useMe();
  const isMe = me?.id === member.userId;
  const [accepted, setAccepted] = useState(false);

  const members = useQuery({ ...membersQuery(workspaceId), staleTime: 0 });
  const lastOwner = isLastOwner(member.userId, members.data ?? []);

  const mayListTokens = roleIn(me, workspaceId) === "owner";
  const tokens = useTokensLeftBehind(member.userId, mayListTokens ? [{ id: workspaceId }] : []);

  const lastOwnerTitle = `${isMe ? "You are" : `${member.name} is`} the last owner`;
  const questions = (
    <>
      {lastOwner && <LastOwner title={lastOwnerTitle} accepted={accepted} onChange={setAccepted} />}
      <TokensLeftBehind tokens={tokens} maker={isMe ? "You" : member.name} />
    </>
  );

  const pending = !members.isFetchedAfterMount || tokens.pending;
  const settled = !pending && (accepted || !lastOwner);
  return { isMe, lastOwner, questions, settled, revokeTokens: tokens.revokeChosen };
}

export function RoleDialog({ workspaceId, member }: MemberProps) {
  const [role, setRole] = useState(member.role);
  const departure = useDeparture({ workspaceId, member });
  const stepsDown = member.role === "owner" && role !== "owner";
  const dropsLimits = member.limits !== null && !canBeLimited(role);
  const [mayDropLimits, setMayDropLimits] = useState(false);

  const waitsForDeparture = stepsDown && !departure.settled;
  const waitsForLimits = dropsLimits && !mayDropLimits;

  async function save() {
    // The tokens go first: someone who demotes themselves may no longer revoke them afterwards.
    if (stepsDown) await departure.revokeTokens();
    await setMember(workspaceId, member.userId, { role, limits: dropsLimits ? null : undefined });
  }

  return (
    <FormDialog
      title={`Change the role of ${member.name}`}
      submitLabel="Save"
      disabled={waitsForDeparture || waitsForLimits}
      onSubmit={save}
    >
      <RoleField value={role} onChange={setRole} />
      {member.group !== null && (
        <Notice tone="warn" title={`This role comes from the group ${member.group}`}>
          Once you save it by hand, it no longer follows their groups, and stays if they leave them.
        </Notice>
      )}
      {dropsLimits && (
        <Notice tone="warn" title={`${member.name} has limits`}>
          <p>Only a viewer or a runner can have them. They do not come back with a lower role.</p>
          <CheckField label="Drop the limits" value={mayDropLimits} onChange={setMayDropLimits} />
        </Notice>
      )}
      {stepsDown && departure.isMe && !departure.lastOwner && (
        <Notice tone="warn">This is you. Only another owner could undo it.</Notice>
      )}
      {stepsDown && departure.questions}
    </FormDialog>
  );
}

export function RemoveMemberDialog({ workspaceId, member }: MemberProps) {
  const { isMe, questions, settled, revokeTokens } = useDeparture({ workspaceId, member });

  async function remove() {
    await revokeTokens();
    await removeMember(workspaceId, member.userId);
    // A new page forgets all that was read from the workspace.
    if (isMe) location.assign("/");
  }

  return (
    <FormDialog
      danger
      title={isMe ? "Leave this workspace?" : `Remove ${member.name}?`}
      submitLabel={isMe ? "Leave" : "Remove"}
      disabled={!settled}
      onSubmit={remove}
    >
      <p>{isMe ? "You" : "They"} lose access to this workspace at once, with personal tokens too. History stays.</p>
      {member.group !== null && (
        <Notice tone="warn">The group {member.group} gives this role, so it is back at the next single sign-on.</Notice>
      )}
      {questions}
    </FormDialog>
  );
}

import { useQuery } from "@tanstack/react-query";
import { Pencil, UserPlus, Users, X } from "lucide-react";
import { useState } from "react";
import { membersQuery, removeMember, setMember } from "../api/team";
import type { Member } from "../api/types";
import type { ScopeProps } from "../scope/tabs";
import { Button, IconButton } from "../ui/Button";
import { confirm, FormDialog, openDialog } from "../ui/dialogs";
import { Badge, Notice } from "../ui/feedback";
import { Listing } from "../ui/Listing";
import { Table } from "../ui/Table";
import { AddMemberDialog } from "./AddMemberDialog";
import { RoleField } from "./RoleField";
import { roles, useMay, useMe } from "./roles";

const ABOUT = "Each member has one role here. The server's administrator is an owner of every workspace.";
const columns = [
  { title: "Name" },
  { title: "Email" },
  { title: "Role", width: 140 },
  { title: "Actions", untitled: true, width: 68 },
];

interface MemberProps {
  workspaceId: string;
  member: Member;
}

function RoleDialog({ workspaceId, member }: MemberProps) {
  const [role, setRole] = useState(member.role);
  const isMe = useMe()?.id === member.userId;
  return (
    <FormDialog
      title={`Change the role of ${member.name}`}
      submitLabel="Save"
      onSubmit={() => setMember(workspaceId, member.userId, role)}
    >
      <RoleField value={role} onChange={setRole} />
      {isMe && role !== "owner" && <Notice tone="warn">This is you. Only another owner could undo it.</Notice>}
    </FormDialog>
  );
}

function MemberRow({ workspaceId, member }: MemberProps) {
  const { userId, name, email, role } = member;
  const isMe = useMe()?.id === userId;
  const owner = useMay("owner");

  const remove = () =>
    confirm(
      isMe ? "Leave this workspace?" : `Remove ${name}?`,
      `${isMe ? "You lose" : "They lose"} access to it at once, with personal tokens too. History stays.`,
      isMe ? "Leave" : "Remove",
      async () => {
        await removeMember(workspaceId, userId);
        if (isMe) location.assign("/");
      },
    );

  return (
    <tr>
      <th scope="row">
        {name} {isMe && <Badge>You</Badge>}
      </th>
      <td className="soft">{email}</td>
      <td title={roles[role].can}>{roles[role].title}</td>
      <td className="control">
        {owner && (
          <div className="row tight">
            <IconButton
              icon={Pencil}
              label={`Change the role of ${name}`}
              onClick={() => openDialog(<RoleDialog workspaceId={workspaceId} member={member} />)}
            />
            <IconButton icon={X} label={`Remove ${name}`} onClick={remove} />
          </div>
        )}
      </td>
    </tr>
  );
}

export function MembersTab({ scope }: ScopeProps<"workspace">) {
  const query = useQuery(membersQuery(scope.id));
  const isService = useMe()?.kind === "service";
  const add = useMay("owner") && !isService && (
    <Button
      icon={UserPlus}
      onClick={() => openDialog(<AddMemberDialog workspaceId={scope.id} members={query.data ?? []} />)}
    >
      Add a member
    </Button>
  );
  return (
    <Listing query={query} icon={Users} title="Members" none="No members yet" about={ABOUT} action={add}>
      {(members) => (
        <Table label="Members" columns={columns}>
          {members.map((member) => (
            <MemberRow key={member.userId} workspaceId={scope.id} member={member} />
          ))}
        </Table>
      )}
    </Listing>
  );
}

import { useQuery } from "@tanstack/react-query";
import { Pencil, UserPlus, Users, X } from "lucide-react";
import { membersQuery } from "../api/team";
import type { ScopeProps } from "../scope/tabs";
import { Button, IconButton } from "../ui/Button";
import { openDialog } from "../ui/dialogs";
import { Badge } from "../ui/feedback";
import { Listing } from "../ui/Listing";
import { Table } from "../ui/Table";
import { AddMemberDialog } from "./AddMemberDialog";
import { RemoveMemberDialog, RoleDialog, type MemberProps } from "./MemberDialogs";
import { roles, useMay, useMe } from "./roles";

const ABOUT = "Each member has one role here. The server's administrator is an owner of every workspace.";
const columns = [
  { title: "Name" },
  { title: "Email" },
  { title: "Role", width: 140 },
  { title: "Actions", untitled: true, width: 100 },
];

function MemberRow({ workspaceId, member }: MemberProps) {
  const { userId, name, email, role } = member;
  const isMe = useMe()?.id === userId;
  const owner = useMay("owner");

  const changeRole = () => openDialog(<RoleDialog workspaceId={workspaceId} member={member} />);
  const remove = () => openDialog(<RemoveMemberDialog workspaceId={workspaceId} member={member} />);

  return (
    <tr>
      <th scope="row">
        {name} {isMe && <Badge>You</Badge>}
      </th>
      <td className="soft">{email}</td>
      <td title={roles[role].can}>{roles[role].title}</td>
      <td className="control">
        <div className="row tight">
          {isMe && (
            <Button small variant="ghost" aria-label="Leave this workspace" onClick={remove}>
              Leave
            </Button>
          )}
          {owner && <IconButton icon={Pencil} label={`Change the role of ${name}`} onClick={changeRole} />}
          {owner && !isMe && <IconButton icon={X} label={`Remove ${name}`} onClick={remove} />}
        </div>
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

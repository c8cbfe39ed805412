import { useQuery } from "@tanstack/react-query";
import { Fence, Pencil, UserPlus, Users, X } from "lucide-react";
import { polled } from "../api/polling";
import { membersQuery } from "../api/team";
import { useCatalog, type CatalogQuery } from "../limits/catalog";
import { canBeLimited } from "../limits/LimitsFields";
import { LimitsSentence } from "../limits/LimitsSentence";
import type { ScopeProps } from "../scope/panels";
import { useMe } from "../session/useMe";
import { Button, IconButton } from "../ui/Button";
import { openDialog } from "../ui/dialogs";
import { Badge } from "../ui/feedback";
import { Listing } from "../ui/Listing";
import { StackingTable } from "../ui/StackingTable";
import { AddMemberDialog } from "./AddMemberDialog";
import { GroupMappings } from "./GroupMappings";
import { RemoveMemberDialog, RoleDialog, type MemberProps } from "./MemberDialogs";
import { MemberLimitsDialog } from "./MemberLimitsDialog";
import { isPerson, useMay } from "./permissions";
import { roles } from "./roles";

const ABOUT = "Each member has one role here. The server's administrator is an owner of every workspace.";
const columns = [
  { title: "Name" },
  { title: "Email" },
  { title: "Role", width: "40%" },
  { title: "Actions", untitled: true, width: 130 },
];

function MemberRow({ workspaceId, member, names }: MemberProps & { names: CatalogQuery }) {
  const { userId, name, email, role, limits, group, disabled } = member;
  const isMe = useMe()?.id === userId;
  const isOwner = useMay("owner");

  const changeRole = () => openDialog(<RoleDialog workspaceId={workspaceId} member={member} />);
  const changeLimits = () => openDialog(<MemberLimitsDialog workspaceId={workspaceId} member={member} />);
  const remove = () => openDialog(<RemoveMemberDialog workspaceId={workspaceId} member={member} />);

  return (
    <tr>
      <th scope="row">
        {name} {isMe && <Badge>You</Badge>} {disabled && <Badge tone="warn">Disabled</Badge>}
      </th>
      <td className="soft">{email}</td>
      <td title={roles[role].can}>
        {roles[role].title}
        {group !== null && <p className="soft small">By the group {group}</p>}
        {limits && <LimitsSentence role={role} limits={limits} {...names} />}
      </td>
      <td className="control">
        <div className="row tight">
          {isMe && (
            <Button small variant="ghost" aria-label="Leave this workspace" onClick={remove}>
              Leave
            </Button>
          )}
          {isOwner && canBeLimited(role) && (
            <IconButton icon={Fence} label={`Change the limits of ${name}`} onClick={changeLimits} />
          )}
          {isOwner && <IconButton icon={Pencil} label={`Change the role of ${name}`} onClick={changeRole} />}
          {isOwner && !isMe && <IconButton icon={X} label={`Remove ${name}`} onClick={remove} />}
        </div>
      </td>
    </tr>
  );
}

export function MembersTab({ scope }: ScopeProps<"workspace">) {
  const query = useQuery({ ...membersQuery(scope.id), ...polled });
  const anyIsLimited = query.data?.some(({ limits }) => limits) ?? false;
  const names = useCatalog(scope.id, anyIsLimited);

  const me = useMe();
  const isOwner = useMay("owner");
  const add = isOwner && isPerson(me) && (
    <Button
      icon={UserPlus}
      onClick={() => openDialog(<AddMemberDialog workspaceId={scope.id} members={query.data ?? []} />)}
    >
      Add a member
    </Button>
  );

  return (
    <>
      <Listing query={query} icon={Users} title="Members" none="No members yet" about={ABOUT} action={add}>
        {(members) => (
          <StackingTable label="Members" columns={columns}>
            {members.map((member) => (
              <MemberRow key={member.userId} workspaceId={scope.id} member={member} names={names} />
            ))}
          </StackingTable>
        )}
      </Listing>
      {isOwner && <GroupMappings workspaceId={scope.id} />}
    </>
  );
}

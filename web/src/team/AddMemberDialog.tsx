import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { setMember, usersQuery } from "../api/team";
import type { Limits, Member, Role, User } from "../api/types";
import { canBeLimited, LimitsFields } from "../limits/LimitsFields";
import { useMe } from "../session/useMe";
import { FormDialog } from "../ui/dialogs";
import { Loaded } from "../ui/feedback";
import { SelectField } from "../ui/fields";
import { NewUserFields } from "./NewUserFields";
import { RoleField } from "./RoleField";
import { showInvite } from "./showInvite";
import { useInvite } from "./useInvite";

const SOMEONE_NEW = "new";

function labelOf({ name, email, disabled }: User) {
  const label = email ? `${name} (${email})` : name;
  return disabled ? `${label}, disabled` : label;
}

export function AddMemberDialog({ workspaceId, members }: { workspaceId: string; members: Member[] }) {
  const isAdministrator = useMe()?.admin;
  const users = useQuery(usersQuery);
  const [chosen, setChosen] = useState<string>();
  const [newUser, setNewUser] = useState({ name: "", email: "" });
  const [role, setRole] = useState<Role>("viewer");
  const [limits, setLimits] = useState<Limits | null>(null);
  const invite = useInvite();

  const isOutside = (user: User) => !members.some(({ userId }) => userId === user.id);
  const options = [
    ...(isAdministrator ? [{ value: SOMEONE_NEW, label: "Invite someone new" }] : []),
    ...(users.data ?? []).filter(isOutside).map((user) => ({ value: user.id, label: labelOf(user) })),
  ];
  const userId = chosen ?? options[0]?.value;

  async function add() {
    const invited = userId === SOMEONE_NEW ? await invite(newUser) : undefined;
    await setMember(workspaceId, invited?.id ?? userId ?? "", { role, limits: canBeLimited(role) ? limits : null });
    if (invited) showInvite(invited);
  }

  return (
    <FormDialog title="Add a member" submitLabel="Add" disabled={!userId || !users.data} onSubmit={add}>
      <Loaded query={users}>
        {() =>
          userId ? (
            <>
              <SelectField
                label="Person"
                hint={!isAdministrator && "Only the server's administrator can invite someone new."}
                value={userId}
                options={options}
                onChange={setChosen}
              />
              {userId === SOMEONE_NEW && <NewUserFields user={newUser} onChange={setNewUser} />}
              <RoleField value={role} onChange={setRole} />
              {canBeLimited(role) && (
                <LimitsFields workspaceId={workspaceId} role={role} value={limits} onChange={setLimits} />
              )}
            </>
          ) : (
            <p>Every user of this server is a member already. Its administrator can invite more.</p>
          )
        }
      </Loaded>
    </FormDialog>
  );
}

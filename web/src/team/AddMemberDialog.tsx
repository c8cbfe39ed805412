import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { setMember, usersQuery } from "../api/team";
import type { Limits, Member, Role, User } from "../api/types";
import { canBeLimited, LimitsFields } from "../limits/LimitsFields";
import { FormDialog } from "../ui/dialogs";
import { Loaded } from "../ui/feedback";
import { Field, Select } from "../ui/fields";
import { showInvite } from "./invite";
import { NewUserFields } from "./NewUserFields";
import { RoleField } from "./RoleField";
import { useMe } from "./roles";
import { useInvite } from "./useInvite";

const NEW = "new";

function labelOf({ name, email, disabled }: User) {
  const label = email ? `${name} (${email})` : name;
  return disabled ? `${label}, disabled` : label;
}

export function AddMemberDialog({ workspaceId, members }: { workspaceId: string; members: Member[] }) {
  const admin = useMe()?.admin;
  const users = useQuery(usersQuery);
  const [chosen, setChosen] = useState<string>();
  const [newUser, setNewUser] = useState({ name: "", email: "" });
  const [role, setRole] = useState<Role>("viewer");
  const [limits, setLimits] = useState<Limits | null>(null);
  const invite = useInvite();
  const isOutside = (user: User) => !members.some(({ userId }) => userId === user.id);
  const options = [
    ...(admin ? [{ value: NEW, label: "Invite someone new" }] : []),
    ...(users.data ?? []).filter(isOutside).map((user) => ({ value: user.id, label: labelOf(user) })),
  ];
  const userId = chosen ?? options[0]?.value;

  async function add() {
    const invited = userId === NEW ? await invite(newUser) : undefined;
    await setMember(workspaceId, invited?.id ?? userId ?? "", { role, limits: canBeLimited(role) ? limits : null });
    if (invited) showInvite(invited);
  }

  return (
    <FormDialog title="Add a member" submitLabel="Add" disabled={!userId || !users.data} onSubmit={add}>
      <Loaded query={users}>
        {() =>
          userId ? (
            <>
              <Field label="Person" hint={!admin && "Only the server's administrator can invite someone new."}>
                <Select label="Person" value={userId} options={options} onChange={setChosen} />
              </Field>
              {userId === NEW && <NewUserFields user={newUser} onChange={setNewUser} />}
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

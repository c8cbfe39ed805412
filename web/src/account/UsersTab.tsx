import { useQuery } from "@tanstack/react-query";
import { Trash2, UserPlus, Users } from "lucide-react";
import { useState } from "react";
import { polled } from "../api/polling";
import { enableUser, signInOptionsQuery, unlinkUser } from "../api/signOn";
import { inviteAgain, usersQuery } from "../api/team";
import type { User } from "../api/types";
import { NewUserFields } from "../team/NewUserFields";
import { showInvite } from "../team/showInvite";
import { useInvite } from "../team/useInvite";
import { Button, IconButton } from "../ui/Button";
import { confirm, FormDialog, openDialog } from "../ui/dialogs";
import { Badge } from "../ui/feedback";
import { Listing } from "../ui/Listing";
import { StackingTable } from "../ui/StackingTable";
import { attempt } from "../ui/toasts";
import { DeleteUserDialog } from "./DeleteUserDialog";
import { DisableUserDialog } from "./DisableUserDialog";

const ABOUT = "A user joins by a one-time link, and sees a workspace once they are added under its Members.";
const columns = [{ title: "Name" }, { title: "Email" }, { title: "Actions", untitled: true, width: 280 }];

function InviteDialog() {
  const [user, setUser] = useState({ name: "", email: "" });
  const invite = useInvite();
  return (
    <FormDialog title="Invite a user" submitLabel="Invite" onSubmit={() => invite(user).then(showInvite)}>
      <NewUserFields user={user} onChange={setUser} />
    </FormDialog>
  );
}

function askToUnlink({ id, name }: User) {
  confirm(
    `Unlink “${name}” from the provider?`,
    "Whoever next signs on with this user's verified email gets the account. It is for a person whom the provider now knows under another identity.",
    "Unlink",
    () => unlinkUser(id),
  );
}

function UserRow({ user }: { user: User }) {
  const { id, name, email, disabled, hasSubject } = user;
  const toggle = () => (disabled ? attempt(enableUser(id)) : openDialog(<DisableUserDialog user={user} />));
  const verb = disabled ? "Enable" : "Disable";

  return (
    <tr>
      <th scope="row">
        {name} {hasSubject && <Badge>Single sign-on</Badge>} {disabled && <Badge tone="warn">Disabled</Badge>}
      </th>
      <td className="soft">{email}</td>
      <td className="control">
        <div className="row tight">
          {hasSubject && (
            <Button
              small
              variant="ghost"
              aria-label={`Unlink ${name} from the provider`}
              onClick={() => askToUnlink(user)}
            >
              Unlink
            </Button>
          )}
          <Button
            small
            variant="ghost"
            aria-label={`New link for ${name}`}
            disabled={disabled}
            onClick={() => attempt(inviteAgain(id).then(showInvite))}
          >
            New link
          </Button>
          <Button small variant="ghost" aria-label={`${verb} ${name}`} onClick={toggle}>
            {verb}
          </Button>
          <IconButton
            icon={Trash2}
            label={`Delete ${name}`}
            onClick={() => openDialog(<DeleteUserDialog user={user} />)}
          />
        </div>
      </td>
    </tr>
  );
}

export function UsersTab() {
  const query = useQuery({ ...usersQuery, ...polled });
  const options = useQuery(signInOptionsQuery).data;
  const about = options?.passwords === false ? ABOUT : `${ABOUT} A new link also resets a forgotten password.`;
  const invite = (
    <Button icon={UserPlus} onClick={() => openDialog(<InviteDialog />)}>
      Invite a user
    </Button>
  );
  return (
    <Listing query={query} icon={Users} title="Users" none="No users yet" about={about} action={invite}>
      {(users) => (
        <StackingTable label="Users" columns={columns}>
          {users.map((user) => (
            <UserRow key={user.id} user={user} />
          ))}
        </StackingTable>
      )}
    </Listing>
  );
}

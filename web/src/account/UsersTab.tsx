import { useQuery } from "@tanstack/react-query";
import { Trash2, UserPlus, Users } from "lucide-react";
import { useState } from "react";
import { inviteAgain, usersQuery } from "../api/team";
import { showInvite } from "../team/invite";
import { NewUserFields } from "../team/NewUserFields";
import { useInvite } from "../team/useInvite";
import { Button, IconButton } from "../ui/Button";
import { FormDialog, openDialog } from "../ui/dialogs";
import { Listing } from "../ui/Listing";
import { StackingTable } from "../ui/StackingTable";
import { attempt } from "../ui/toasts";
import { DeleteUserDialog } from "./DeleteUserDialog";

const ABOUT =
  "A user joins by a one-time link, and sees a workspace once they are added under its Members. A new link also resets a forgotten password.";
const columns = [{ title: "Name" }, { title: "Email" }, { title: "Actions", untitled: true, width: 130 }];

function InviteDialog() {
  const [user, setUser] = useState({ name: "", email: "" });
  const invite = useInvite();
  return (
    <FormDialog title="Invite a user" submitLabel="Invite" onSubmit={() => invite(user).then(showInvite)}>
      <NewUserFields user={user} onChange={setUser} />
    </FormDialog>
  );
}

export function UsersTab() {
  const invite = (
    <Button icon={UserPlus} onClick={() => openDialog(<InviteDialog />)}>
      Invite a user
    </Button>
  );
  return (
    <Listing query={useQuery(usersQuery)} icon={Users} title="Users" none="No users yet" about={ABOUT} action={invite}>
      {(users) => (
        <StackingTable label="Users" columns={columns}>
          {users.map((user) => (
            <tr key={user.id}>
              <th scope="row">{user.name}</th>
              <td className="soft">{user.email}</td>
              <td className="control">
                <div className="row tight">
                  <Button
                    small
                    variant="ghost"
                    aria-label={`New link for ${user.name}`}
                    onClick={() => attempt(inviteAgain(user.id).then(showInvite))}
                  >
                    New link
                  </Button>
                  <IconButton
                    icon={Trash2}
                    label={`Delete ${user.name}`}
                    onClick={() => openDialog(<DeleteUserDialog user={user} />)}
                  />
                </div>
              </td>
            </tr>
          ))}
        </StackingTable>
      )}
    </Listing>
  );
}

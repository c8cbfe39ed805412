import { useQueries, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { deleteUser, membersQuery } from "../api/team";
import { workspacesQuery } from "../api/things";
import type { User } from "../api/types";
import { isLastOwner, LastOwner } from "../team/LastOwner";
import { TokensLeftBehind } from "../team/TokensLeftBehind";
import { useTokensLeftBehind } from "../team/useTokensLeftBehind";
import { FormDialog } from "../ui/dialogs";
import { formatList } from "../ui/format";

/** It is the administrator's, who owns every workspace and so can look for the user's tokens in all of them. */
export function DeleteUserDialog({ user }: { user: User }) {
  const [accepted, setAccepted] = useState(false);
  const workspaceList = useQuery({ ...workspacesQuery, staleTime: 0 });
  const workspaces = workspaceList.data ?? [];
  const tokens = useTokensLeftBehind(user.id, workspaces);

  const memberLists = useQueries({ queries: workspaces.map(({ id }) => ({ ...membersQuery(id), staleTime: 0 })) });
  const ownedAlone = workspaces
    .filter((_workspace, index) => isLastOwner(user.id, memberLists[index]?.data ?? []))
    .map((workspace) => workspace.name);

  const pending = tokens.pending || [workspaceList, ...memberLists].some((list) => !list.isFetchedAfterMount);
  const needsTick = ownedAlone.length > 0 && !accepted;

  async function remove() {
    await tokens.revokeChosen();
    await deleteUser(user.id);
  }

  return (
    <FormDialog
      danger
      title={`Delete the user “${user.name}”?`}
      submitLabel="Delete"
      disabled={pending || needsTick}
      onSubmit={remove}
    >
      <p>Their sessions and personal tokens end at once, and they leave every workspace. It cannot be undone.</p>
      {ownedAlone.length > 0 && (
        <LastOwner
          title={`${user.name} is the last owner of ${formatList(ownedAlone)}`}
          accepted={accepted}
          onChange={setAccepted}
        />
      )}
      <TokensLeftBehind tokens={tokens} maker={user.name} />
    </FormDialog>
  );
}

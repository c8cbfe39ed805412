import { useQuery } from "@tanstack/react-query";
import { disableUser } from "../api/signOn";
import { workspacesQuery } from "../api/things";
import type { User } from "../api/types";
import { TokensLeftBehind } from "../team/TokensLeftBehind";
import { useTokensLeftBehind } from "../team/useTokensLeftBehind";
import { FormDialog } from "../ui/dialogs";

export function DisableUserDialog({ user }: { user: User }) {
  const workspaces = useQuery({ ...workspacesQuery, staleTime: 0 });
  const tokens = useTokensLeftBehind(user.id, workspaces.data ?? []);

  async function disable() {
    // The tokens go first, since disabling ends some of them too.
    await tokens.revokeChosen();
    await disableUser(user.id);
  }

  return (
    <FormDialog
      danger
      title={`Disable the user “${user.name}”?`}
      submitLabel="Disable"
      disabled={tokens.pending || !workspaces.isFetchedAfterMount}
      onSubmit={disable}
    >
      <p>
        Their sessions, links and personal tokens end at once and for good, with any service token that was made with
        one of those tokens. They keep their roles, and cannot sign in until you enable them.
      </p>
      <TokensLeftBehind tokens={tokens} maker={user.name} />
    </FormDialog>
  );
}

import { ChevronsUpDown, LogOut } from "lucide-react";
import { accountActions } from "../account/actions";
import { signOut } from "../api/session";
import type { Me } from "../api/types";
import { themes, useTheme } from "../app/theme";
import { dropDrafts, hasDrafts } from "../things/drafts";
import { confirm } from "../ui/dialogs";
import { optionsOf } from "../ui/fields";
import { Menu, MenuActions, MenuChoice, MenuSeparator } from "../ui/Menu";
import { attempt } from "../ui/toasts";

function leave() {
  if (!hasDrafts()) return attempt(signOut());
  confirm("Sign out?", "You have unsaved edits, which will be lost.", "Sign out", () => {
    dropDrafts(() => true);
    return signOut();
  });
}

export function AccountMenu({ me }: { me: Me }) {
  const { theme } = useTheme();
  return (
    <Menu
      align="start"
      trigger={
        <button type="button" className="row account" aria-label={`Account: ${me.name}`}>
          <span className="avatar" aria-hidden>
            {[...me.name][0]?.toUpperCase()}
          </span>
          <span className="grow truncate">{me.name}</span>
          <ChevronsUpDown />
        </button>
      }
    >
      <MenuChoice
        label="Theme"
        value={theme}
        options={optionsOf(themes)}
        onChange={(theme) => useTheme.setState({ theme })}
      />
      <MenuSeparator />
      <MenuActions groups={[accountActions(me), [{ label: "Sign out", icon: LogOut, run: leave }]]} />
    </Menu>
  );
}

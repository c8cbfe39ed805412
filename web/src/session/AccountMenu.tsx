import { ChevronsUpDown, LogOut } from "lucide-react";
import { accountActions } from "../account/actions";
import type { Me } from "../api/types";
import { themes, useTheme } from "../app/theme";
import { optionsOf } from "../ui/fields";
import { Menu, MenuActions, MenuChoice, MenuSeparator } from "../ui/Menu";
import { signOutAfterAsking } from "./signOut";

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
      <MenuActions groups={[accountActions(me), [{ label: "Sign out", icon: LogOut, run: signOutAfterAsking }]]} />
    </Menu>
  );
}

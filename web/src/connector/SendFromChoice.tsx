import { Terminal } from "lucide-react";
import type { OpenRequest } from "../request/useOpenRequest";
import { InfoDialog, openDialog } from "../ui/dialogs";
import { optionsOf } from "../ui/fields";
import { MenuActions, MenuChoice } from "../ui/Menu";
import { ConnectCommand } from "./ConnectCommand";
import { viaLabels } from "./via";

function showCommand(allow: string | null | undefined) {
  openDialog(
    <InfoDialog title="Connect my machine">
      <p>While this command runs, what you send from your machine can reach the address that it allows.</p>
      <ConnectCommand allow={allow} />
    </InfoDialog>,
  );
}

/** A part of a menu. */
export function SendFromChoice({ sendFrom: { via, choose }, preview }: OpenRequest) {
  const connect = { label: "Connect my machine", icon: Terminal, run: () => showCommand(preview.data?.connectAllow) };
  return (
    <>
      <MenuChoice label="Send from" value={via} options={optionsOf(viaLabels)} onChange={choose} />
      <p className="menu-note">In the whole project, for you alone.</p>
      <MenuActions groups={[[connect]]} />
    </>
  );
}

import clsx from "clsx";
import { ChevronDown, Terminal } from "lucide-react";
import type { OpenRequest } from "../request/useOpenRequest";
import { Button } from "../ui/Button";
import { InfoDialog, openDialog } from "../ui/dialogs";
import { optionsOf } from "../ui/fields";
import { Menu, MenuActions, MenuChoice, MenuSeparator } from "../ui/Menu";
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

export function SendFromPicker({ sendFrom, preview }: OpenRequest) {
  const { via, mayChoose, choose } = sendFrom;
  if (!mayChoose) return null;

  const label = `Send from: ${viaLabels[via]}`;
  const connect = { label: "Connect my machine", icon: Terminal, run: () => showCommand(preview.data?.connectAllow) };
  return (
    <Menu
      trigger={
        <Button small className={clsx("environment-picker", { switched: via === "me" })} aria-label={label}>
          <span className="soft">Send from</span>
          {viaLabels[via]}
          <ChevronDown />
        </Button>
      }
    >
      <MenuChoice label="In this project, for me only" value={via} options={optionsOf(viaLabels)} onChange={choose} />
      <MenuSeparator />
      <MenuActions groups={[[connect]]} />
    </Menu>
  );
}

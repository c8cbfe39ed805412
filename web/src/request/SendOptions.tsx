import clsx from "clsx";
import { SlidersHorizontal } from "lucide-react";
import { SendFromChoice } from "../connector/SendFromChoice";
import { useAskedChoice } from "../libraries/useAskedChoice";
import { Button } from "../ui/Button";
import { Menu, MenuActions, MenuSeparator } from "../ui/Menu";
import type { OpenRequest } from "./useOpenRequest";

/** The choices that few sends need. The button names those that are not the usual ones. */
export function SendOptions(open: OpenRequest) {
  const { request, preview, sendFrom } = open;
  const asked = useAskedChoice(request.projectId, preview.data);
  if (!asked && !sendFrom.mayChoose) return null;

  const route = sendFrom.via === "me" ? ["From my machine"] : [];
  const chosen = [...(asked?.chosen ?? []), ...route].join(", ");
  const label = chosen ? `Send options: ${chosen}` : "Send options";

  return (
    <Menu
      trigger={
        <Button
          small
          variant="ghost"
          className={clsx("send-options", { chosen })}
          icon={SlidersHorizontal}
          aria-label={label}
          title={label}
        >
          <span className="truncate">{chosen || "Options"}</span>
        </Button>
      }
    >
      {asked && <MenuActions groups={[[asked.change]]} />}
      {asked && sendFrom.mayChoose && <MenuSeparator />}
      {sendFrom.mayChoose && <SendFromChoice {...open} />}
    </Menu>
  );
}

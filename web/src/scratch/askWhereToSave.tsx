import type { RequestDraft } from "../request/edited";
import { sendingOf } from "../request/sending";
import { openDialog } from "../ui/dialogs";
import { lazyDialog } from "../ui/lazy";
import { toast } from "../ui/toasts";

const SaveScratchDialog = lazyDialog(() => import("./SaveScratchDialog"), "SaveScratchDialog");

export function askWhereToSave({ saved, value, obstacle }: RequestDraft) {
  if (obstacle) return toast(`Not saved. ${obstacle}`, true);
  if (sendingOf(saved.id).busy) return toast("Not saved. Wait for the send to end, or cancel it.", true);
  openDialog(<SaveScratchDialog scratch={saved} own={value} />);
}

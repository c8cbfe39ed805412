import type { RequestDraft } from "../request/edited";
import { sendingOf } from "../request/sending";
import { openDialog } from "../ui/dialogs";
import { lazyDialog } from "../ui/lazy";
import { toastFailure } from "../ui/toasts";

const SaveScratchDialog = lazyDialog(() => import("./SaveScratchDialog"), "SaveScratchDialog");

export function askWhereToSave({ saved, value, obstacle }: RequestDraft) {
  if (obstacle) return toastFailure(`Not saved. ${obstacle}`);
  if (sendingOf(saved.id).busy) return toastFailure("Not saved. Wait for the send to end, or cancel it.");
  openDialog(<SaveScratchDialog scratch={saved} own={value} />);
}

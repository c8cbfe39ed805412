import { restoreFromBin } from "../api/bin";
import { toast, toastFailure, toastWithOffer, withdrawOffer } from "../ui/toasts";

interface Deleted {
  id: string;
  name: string;
}

/** Brings something back from the bin and says so. An Undo that is still on offer has nothing left to do. */
export async function bringBack({ id, name }: Deleted) {
  await restoreFromBin(id);
  withdrawOffer(id);
  toast(`“${name}” is back`);
}

/** Says that something went to the bin, and offers to bring it back. */
export function offerUndo({ id, name }: Deleted, onRestored?: () => void) {
  async function undo() {
    try {
      await bringBack({ id, name });
      onRestored?.();
    } catch (error) {
      toastFailure(`“${name}” was not restored. ${(error as Error).message}`);
    }
  }

  toastWithOffer(`“${name}” is in the bin`, {
    subjectId: id,
    label: "Undo",
    otherWay: "To undo this, press F8, or restore it from the bin",
    run: () => void undo(),
  });
}

import { useEffect, useState } from "react";
import type { Me } from "../api/types";
import { forgetProgress } from "../progress/store";
import { closeDialog } from "../ui/dialogs";
import { forgetWhatIsNotShown } from "./forget";

/** Whether the page had a session and has lost it. All that it had read is then dropped. Drafts stay. */
export function useSessionEnded(me: Me | null | undefined) {
  const [hadSession, setHadSession] = useState(false);
  if (me && !hadSession) setHadSession(true);
  const hasEnded = hadSession && me === null;

  useEffect(() => {
    if (!hasEnded) return;
    closeDialog();
    forgetProgress(() => true);
    forgetWhatIsNotShown();
  }, [hasEnded]);
  return hasEnded;
}

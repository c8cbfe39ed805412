import { useEffect, useState } from "react";
import type { Me } from "../api/types";
import { stopKeepingDrafts } from "../drafts/keeping";
import { stopAskingAboutSends } from "../progress/leaving";
import { letAllOtherBodiesGo } from "../request/otherBodies";

/**
 * Whether someone else has signed in since the page was loaded, here or in another tab. The page then loads anew,
 * which forgets every override and response of the one before. Their stored drafts wait for them.
 */
export function useUserChanged(me: Me | null | undefined) {
  const [firstId, setFirstId] = useState(me?.id);
  if (me && !firstId) setFirstId(me.id);
  const changed = Boolean(me && firstId && me.id !== firstId);

  useEffect(() => {
    if (!changed) return;
    stopKeepingDrafts();
    letAllOtherBodiesGo();
    stopAskingAboutSends();
    location.reload();
  }, [changed]);

  return changed;
}

import { useEffect, useEffectEvent } from "react";
import { isDialogOpen } from "../ui/hooks";

/** Takes an Escape before `useEscape` can: a key reaches the document before the window. */
export function useEscapeFirst(run: () => void) {
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    if (event.key !== "Escape" || event.repeat || event.isComposing) return;
    if (event.defaultPrevented || isDialogOpen()) return;

    event.preventDefault();
    run();
  });
  useEffect(() => {
    document.addEventListener("keydown", onKey);
    return () => document.removeEventListener("keydown", onKey);
  }, []);
}

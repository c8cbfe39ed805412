import { useEffect, useEffectEvent, useState } from "react";
import { pickedByDrop, type Picked } from "./sources";

/**
 * Takes files and folders that are dropped anywhere on the page, and tells whether any is being held over it. What is
 * not `wanted` is refused, since the browser would leave the page to show it.
 */
export function useFileDrop(onDrop: (picked: Picked[]) => void, wanted = () => true) {
  const [held, setHeld] = useState(false);

  const handle = useEffectEvent((event: DragEvent) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    // Leaving one element for another is followed by a dragover; leaving the window is not.
    const over = event.type === "dragover" || (event.type === "dragleave" && event.relatedTarget !== null);
    setHeld(over && wanted());
    if (event.type === "drop" && wanted()) onDrop(pickedByDrop(event.dataTransfer));
  });

  useEffect(() => {
    const listening = new AbortController();
    // Before an editor sees the event, or it would take the file as text.
    for (const type of ["dragover", "dragleave", "drop"] as const)
      window.addEventListener(type, (event) => handle(event), { capture: true, signal: listening.signal });
    return () => listening.abort();
  }, []);

  return held;
}

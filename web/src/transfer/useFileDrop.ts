import { useEffect, useEffectEvent, useState } from "react";
import { droppedIn, type Dropped } from "./dropped";

/**
 * Takes files and folders that are dropped anywhere on the page, and tells whether any is being dragged over it. What is
 * not `wanted` is refused, since the browser would leave the page to show it.
 */
export function useFileDrop(onDrop: (dropped: Dropped[]) => void, wanted = () => true) {
  const [isDraggedOver, setIsDraggedOver] = useState(false);

  const handle = useEffectEvent((event: DragEvent) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();

    const isDropped = event.type === "drop";
    // A drag that leaves for no other element has left the window.
    const hasLeft = event.type === "dragleave" && event.relatedTarget === null;
    setIsDraggedOver(!isDropped && !hasLeft && wanted());

    if (isDropped && wanted()) onDrop(droppedIn(event.dataTransfer));
  });

  useEffect(() => {
    const listening = new AbortController();
    // Before an editor sees the event, or it would take the file as text.
    for (const type of ["dragenter", "dragover", "dragleave", "drop"] as const) {
      window.addEventListener(type, (event) => handle(event), { capture: true, signal: listening.signal });
    }
    return () => listening.abort();
  }, []);

  return isDraggedOver;
}

import { useEffect, useEffectEvent, useState } from "react";
import { toast } from "../ui/toasts";

/**
 * Takes a file that is dropped anywhere on the page, and tells whether one is being held over it. A file that is not
 * `wanted` is refused, since the browser would leave the page to show it.
 */
export function useFileDrop(onFile: (file: File) => void, wanted = () => true) {
  const [held, setHeld] = useState(false);

  const handle = useEffectEvent((event: DragEvent) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    // Leaving one element for another is followed by a dragover; leaving the window is not.
    const over = event.type === "dragover" || (event.type === "dragleave" && event.relatedTarget !== null);
    setHeld(over && wanted());
    if (event.type !== "drop" || !wanted()) return;
    const [file, ...more] = event.dataTransfer.files;
    if (more.length > 0) toast("Drop one file at a time: first the collection, then its environments.", true);
    else if (file) onFile(file);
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

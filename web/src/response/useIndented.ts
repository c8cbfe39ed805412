import { useEffect, useMemo, useState } from "react";
import { indentJson } from "../editor/indentJson";

/** Longer text is laid out by a worker, so that the page never waits for it. */
const LONGEST_INLINE = 200_000;

/** `text`, laid out as JSON if that is `wanted`. Undefined while a worker is at it. */
export function useIndented(text: string, wanted: boolean) {
  const inWorker = wanted && text.length > LONGEST_INLINE;
  const [done, setDone] = useState<{ text: string; indented: string }>();
  const ready = done?.text === text;

  useEffect(() => {
    if (!inWorker || ready) return;
    const worker = new Worker(new URL("./indent.worker.ts", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }: MessageEvent<string>) => setDone({ text, indented: data });
    worker.onerror = () => setDone({ text, indented: text });
    worker.postMessage(text);
    return () => worker.terminate();
  }, [text, inWorker, ready]);

  const inline = useMemo(() => (wanted && !inWorker ? indentJson(text) : text), [text, wanted, inWorker]);
  if (!inWorker) return inline;
  return ready ? done.indented : undefined;
}

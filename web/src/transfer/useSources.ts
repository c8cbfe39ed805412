import { useMutation } from "@tanstack/react-query";
import { useEffect, useEffectEvent, useMemo, useState } from "react";
import { wordsFor } from "../ui/errorWords";
import { addressIn } from "./contents";
import { pickedByDrop, sourceAt, sourceOfText, type Picked, type Source } from "./sources";
import { useFileDrop } from "./useFileDrop";

export type Way = "files" | "url" | "text";

/** All that the user has given a dialog. What they gave in one way stays while they try another. */
export interface Given {
  way: Way;
  files: Source[];
  url: string;
  text: string;
  /** A text that is only a URL is a request, and not the address of a document. */
  urlIsRequest: boolean;
}

const NOTHING_GIVEN: Given = { way: "files", files: [], url: "", text: "", urlIsRequest: false };

export interface Sources {
  given: Given;
  change: (part: Partial<Given>) => void;
  /** What the chosen way holds. */
  sources: Source[];
  takesSeveral: boolean;
  pick: (picked: Picked[]) => void;
  isReading: boolean;
  /** Why each file of the last pick that is not listed could not be read. */
  problems: string[];
  isDraggedOver: boolean;
}

interface SourcesOptions {
  /** It stands in each field that the user has not changed. */
  suggested?: Partial<Given>;
  dropped?: Picked[];
  takesSeveral: boolean;
}

function sourcesOf({ way, files, url, text, urlIsRequest }: Given) {
  if (way === "files") return files;
  if (way === "url") return url.trim() ? [sourceAt(url.trim())] : [];

  const address = addressIn(text);
  if (address && !urlIsRequest) return [sourceAt(address)];
  return text.trim() ? [sourceOfText(text)] : [];
}

async function readAll(picked: Picked[]) {
  const files: Source[] = [];
  const problems: string[] = [];
  for (const { name, read } of picked) {
    try {
      files.push(await read());
    } catch (error) {
      problems.push(`${name}: ${wordsFor(error as Error)}`);
    }
  }
  return { files, problems };
}

/** Takes a text that is pasted while no field has the focus. */
function usePasteOutsideFields(onText: (text: string) => void) {
  const handle = useEffectEvent((event: ClipboardEvent) => {
    const text = event.clipboardData?.getData("text/plain");
    if (!text || document.activeElement?.matches("input, textarea")) return;
    event.preventDefault();
    onText(text);
  });

  useEffect(() => {
    window.addEventListener("paste", handle);
    return () => window.removeEventListener("paste", handle);
  }, []);
}

/** The files, URL or text that a dialog is given, also by a drop or a paste anywhere on the page. */
export function useSources({ suggested, dropped, takesSeveral }: SourcesOptions): Sources {
  const [changes, setChanges] = useState<Partial<Given>>({});
  const change = (part: Partial<Given>) => setChanges((before) => ({ ...before, ...part }));
  const given = { ...NOTHING_GIVEN, ...suggested, ...changes };

  const { way, files, url, text, urlIsRequest } = given;
  const sources = useMemo(
    () => sourcesOf({ way, files, url, text, urlIsRequest }),
    [way, files, url, text, urlIsRequest],
  );

  // A file that was mended takes the place of the one with its name.
  function add(added: Source[]) {
    const stays = (old: Source) => takesSeveral && !added.some(({ name }) => name === old.name);
    setChanges((before) => ({ ...before, files: [...(before.files ?? files).filter(stays), ...added] }));
  }

  const reading = useMutation({
    async mutationFn(picked: Picked[]) {
      if (picked.length > 1 && !takesSeveral) return ["Give one file at a time."];

      const read = await readAll(picked);
      add(read.files);
      return read.problems;
    },
  });

  function pick(picked: Picked[]) {
    change({ way: "files" });
    reading.mutate(picked);
  }

  const readDropped = useEffectEvent(() => dropped && reading.mutate(dropped));
  useEffect(() => readDropped(), []);

  const isDraggedOver = useFileDrop((files) => pick(files.map(pickedByDrop)));
  usePasteOutsideFields((pasted) => {
    const address = addressIn(pasted);
    if (address) change({ way: "url", url: address });
    else change({ way: "text", text: text || pasted });
  });

  const problems = way === "files" ? (reading.data ?? []) : [];
  return { given, change, sources, takesSeveral, pick, isReading: reading.isPending, problems, isDraggedOver };
}

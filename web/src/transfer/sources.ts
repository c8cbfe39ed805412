/** Turns what a person drops, chooses or types into what can be sent to the server. */

import type { GivenDocument } from "../api/transfer";
import { count, formatSize } from "../ui/format";
import { contentsOf, decodeText, type Contents } from "./contents";
import type { Dropped } from "./dropped";
import { filesUnder } from "./droppedFolder";
import { MOST_BYTES, packFolder, type FolderFile } from "./folders";

export interface Source extends Contents {
  name: string;
  document: GivenDocument;
  /** For a file its size, and for a folder how many of its files are sent. */
  extent?: string;
  isFolder?: boolean;
  /** A Bruno folder whose `.env` is sent with it. */
  hasDotenv?: boolean;
}

/** A file or folder that has not been read yet. */
export interface Picked {
  name: string;
  read: () => Promise<Source>;
}

/** The bytes are kept, so that what a comparison has shown is what is applied, even if the file changes. */
async function readFile(file: File): Promise<Source> {
  if (file.size > MOST_BYTES) throw new Error(`A file can be ${formatSize(MOST_BYTES)} at most.`);

  const bytes = new Uint8Array(await file.arrayBuffer());
  return {
    ...contentsOf(decodeText(bytes)),
    name: file.name,
    document: { body: new Blob([bytes]) },
    extent: formatSize(file.size),
  };
}

async function readFolder(name: string, files: FolderFile[]): Promise<Source> {
  const { body, fileCount, hasDotenv } = await packFolder(files);
  return { kind: "collection", name, document: { body }, extent: count(fileCount, "file"), isFolder: true, hasDotenv };
}

export const pickedFile = (file: File): Picked => ({ name: file.name, read: () => readFile(file) });

/** A browser's folder chooser gives every file below the folder, with a path that starts with the folder's name. */
export function pickedFolder(chosen: File[]): Picked {
  const name = chosen[0]?.webkitRelativePath.split("/")[0] ?? "The folder";
  const files = chosen.map((file) => ({
    path: file.webkitRelativePath.slice(name.length + 1),
    open: async () => file,
  }));
  return { name, read: () => readFolder(name, files) };
}

export function pickedByDrop(dropped: Dropped): Picked {
  if (dropped instanceof File) return pickedFile(dropped);
  return { name: dropped.name, read: async () => readFolder(dropped.name, await filesUnder(dropped)) };
}

export function sourceOfText(text: string): Source {
  return { ...contentsOf(text), name: "The pasted text", document: { body: new Blob([text]) } };
}

export const sourceAt = (url: string): Source => ({ kind: "collection", name: url, document: { url } });

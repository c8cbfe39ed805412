import { isFolderEntry } from "./dropped";
import { isSkippedFolder, type FolderFile } from "./folders";

/** A browser hands over a folder's entries a hundred at a time. */
async function entriesOf(folder: FileSystemDirectoryEntry) {
  const reader = folder.createReader();
  const entries: FileSystemEntry[] = [];
  for (;;) {
    const more = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (more.length === 0) return entries;
    entries.push(...more);
  }
}

/** Lists the files of a dropped folder at any depth, without reading them. */
export async function filesUnder(folder: FileSystemDirectoryEntry, prefix = ""): Promise<FolderFile[]> {
  const found: FolderFile[][] = [];
  for (const entry of await entriesOf(folder)) {
    const path = prefix + entry.name;
    if (!isFolderEntry(entry)) {
      const open = () => new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
      found.push([{ path, open }]);
    } else if (!isSkippedFolder(entry.name)) {
      found.push(await filesUnder(entry, `${path}/`));
    }
  }
  return found.flat();
}

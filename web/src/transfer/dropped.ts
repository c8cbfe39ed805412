export type Dropped = File | FileSystemDirectoryEntry;

export const isFolderEntry = (entry: FileSystemEntry): entry is FileSystemDirectoryEntry => entry.isDirectory;

/** Call it during the drop, since the browser empties its items afterwards. */
export function droppedIn({ items }: DataTransfer): Dropped[] {
  return [...items].flatMap((item): Dropped | Dropped[] => {
    const entry = item.webkitGetAsEntry();
    if (entry && isFolderEntry(entry)) return entry;
    return item.getAsFile() ?? [];
  });
}

import type { Children } from "./children";

interface FolderOption {
  value: string;
  label: string;
}

/** The folders at any depth below `parentId`, each named by its path. `exceptId` is left out with all that it holds. */
export function foldersUnder(parentId: string, children: Children, exceptId?: string): FolderOption[] {
  const folders = (children.get(parentId) ?? []).filter(({ kind, id }) => kind === "folder" && id !== exceptId);
  return folders.flatMap(({ id, name }) => {
    const inside = foldersUnder(id, children, exceptId);
    return [{ value: id, label: name }, ...inside.map(({ value, label }) => ({ value, label: `${name} / ${label}` }))];
  });
}

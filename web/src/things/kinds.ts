import { Box, Folder, Layers, LayoutGrid, Library, Send, Waypoints, type LucideIcon } from "lucide-react";
import { isScratch } from "../api/scratch";
import { collectionOf } from "../api/things";
import type { Kind, Thing } from "../api/types";

export const kindIcons: Record<Kind, LucideIcon> = {
  workspace: LayoutGrid,
  library: Library,
  project: Box,
  folder: Folder,
  request: Send,
  environment: Layers,
  gateway: Waypoints,
};

export function linkTo({ kind, id }: Pick<Thing, "kind" | "id">, tab?: string) {
  if (isScratch(id)) return `/scratch/${id}`;
  return `/${collectionOf(kind)}/${id}${tab ? `/${tab}` : ""}`;
}

/** A link to a thing whose kind is not known. */
export const linkToScope = (id: string, tab: string) => `/scopes/${id}/${tab}`;

/** The folder that holds a folder, a request or a gateway, if any. */
export function folderOf(thing: Thing) {
  if (thing.kind === "request" || thing.kind === "gateway") return thing.folderId;
  return thing.kind === "folder" ? thing.parentId : null;
}

export function parentOf(thing: Thing): Pick<Thing, "kind" | "id"> | null {
  if (thing.kind === "workspace") return null;
  const folderId = folderOf(thing);
  if (folderId) return { kind: "folder", id: folderId };
  if (thing.kind !== "project" && thing.projectId) return { kind: "project", id: thing.projectId };
  return { kind: "workspace", id: thing.workspaceId };
}

export const isDeprecated = (thing: Thing) => thing.kind === "request" && thing.deprecated;

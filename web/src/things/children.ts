import type { Thing } from "../api/types";
import { parentOf } from "./kinds";

/** The key under which `groupByParent` keeps the workspaces. */
export const ROOT = "";

export type Children = ReadonlyMap<string, Thing[]>;

function inOrder(a: Thing, b: Thing) {
  const order = "position" in a && "position" in b ? a.position - b.position : a.name.localeCompare(b.name);
  return order || a.id.localeCompare(b.id);
}

/** The things inside each thing, in the order of the tree. */
export function groupByParent(things: Thing[]): Children {
  const children = new Map<string, Thing[]>();
  for (const thing of things) {
    const parentId = parentOf(thing)?.id ?? ROOT;
    const siblings = children.get(parentId);
    if (siblings) siblings.push(thing);
    else children.set(parentId, [thing]);
  }
  for (const siblings of children.values()) siblings.sort(inOrder);
  return children;
}

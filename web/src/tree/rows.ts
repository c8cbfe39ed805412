import { create } from "zustand";
import { persist } from "zustand/middleware";
import type { Thing } from "../api/types";
import { ROOT, type Children } from "../things/children";
import { rememberedAs } from "../ui/storage";

export interface TreeRow {
  thing: Thing;
  depth: number;
  /** Absent for a request, which holds nothing. */
  expanded?: boolean;
  parentId: string;
  siblings: Thing[];
  index: number;
}

type Expanded = Record<string, boolean | undefined>;

export const useExpanded = create(persist<Expanded>(() => ({}), rememberedAs("hushpost.expanded")));

export function setExpanded(ids: string[], expanded: boolean) {
  useExpanded.setState(Object.fromEntries(ids.map((id) => [id, expanded])));
}

/** The rows that show, top to bottom. Only a workspace starts unfolded. */
export function visibleRows(children: Children, state: Expanded, parentId = ROOT, depth = 0): TreeRow[] {
  return (children.get(parentId) ?? []).flatMap((thing, index, siblings) => {
    const expanded = thing.kind === "request" ? undefined : (state[thing.id] ?? thing.kind === "workspace");
    const row = { thing, depth, expanded, parentId, siblings, index };
    return expanded ? [row, ...visibleRows(children, state, thing.id, depth + 1)] : row;
  });
}

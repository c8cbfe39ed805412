import type { KeyboardEvent } from "react";
import { navigate } from "wouter/use-browser-location";
import { may } from "../team/permissions";
import { askToDelete, askToRename } from "../things/actions";
import { linkTo } from "../things/kinds";
import { queueMove } from "./moveQueue";
import { setExpanded, type TreeRow } from "./rows";

function moveBy({ thing, parentId, index, siblings }: TreeRow, by: number) {
  if (thing.kind !== "folder" && thing.kind !== "request") return;
  if (siblings[index + by] && may("editor", thing.workspaceId)) queueMove({ thing, parentId, position: index + by });
}

/** What a key does in the tree, after the WAI-ARIA tree pattern. `focus` moves to the row at an index. */
export function commandFor(event: KeyboardEvent, rows: TreeRow[], at: number, focus: (index: number) => void) {
  const row = rows[at];
  if (!row || event.ctrlKey || event.metaKey) return undefined;
  const { thing, expanded, parentId } = row;

  const commands: Record<string, () => void> = event.altKey
    ? { ArrowUp: () => moveBy(row, -1), ArrowDown: () => moveBy(row, 1) }
    : {
        ArrowUp: () => focus(at - 1),
        ArrowDown: () => focus(at + 1),
        Home: () => focus(0),
        End: () => focus(rows.length - 1),
        ArrowRight: () => (expanded === false ? setExpanded([thing.id], true) : expanded && focus(at + 1)),
        ArrowLeft: () =>
          expanded ? setExpanded([thing.id], false) : focus(rows.findIndex((each) => each.thing.id === parentId)),
        Enter: () => navigate(linkTo(thing)),
        F2: () => askToRename(thing),
        Delete: () => askToDelete(thing),
      };
  return commands[event.key];
}

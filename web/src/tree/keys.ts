import type { KeyboardEvent } from "react";
import { navigate } from "wouter/use-browser-location";
import { moveThing } from "../api/things";
import { may } from "../team/roles";
import { remove, rename } from "../things/actions";
import { folderOf, linkTo, parentOf } from "../things/kinds";
import { attempt } from "../ui/toasts";
import { setExpanded, type TreeRow } from "./rows";

function shift({ thing, index, siblings }: TreeRow, by: number) {
  if ((thing.kind === "folder" || thing.kind === "request") && siblings[index + by] && may("editor", thing.workspaceId))
    attempt(moveThing(thing, folderOf(thing), index + by));
}

/** What a key does in the tree, after the WAI-ARIA tree pattern. `focus` moves to the row at an index. */
export function commandFor(event: KeyboardEvent, rows: TreeRow[], at: number, focus: (index: number) => void) {
  const row = rows[at];
  if (!row || event.ctrlKey || event.metaKey) return undefined;
  const { thing, expanded } = row;
  const parentId = parentOf(thing)?.id;

  const commands: Record<string, () => void> = event.altKey
    ? { ArrowUp: () => shift(row, -1), ArrowDown: () => shift(row, 1) }
    : {
        ArrowUp: () => focus(at - 1),
        ArrowDown: () => focus(at + 1),
        Home: () => focus(0),
        End: () => focus(rows.length - 1),
        ArrowRight: () => (expanded === false ? setExpanded([thing.id], true) : expanded && focus(at + 1)),
        ArrowLeft: () =>
          expanded ? setExpanded([thing.id], false) : focus(rows.findIndex((each) => each.thing.id === parentId)),
        Enter: () => navigate(linkTo(thing)),
        F2: () => rename(thing),
        Delete: () => remove(thing),
      };
  return commands[event.key];
}

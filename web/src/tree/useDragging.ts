import { useState, type DragEvent } from "react";
import type { Folder, SavedRequest, Thing } from "../api/types";
import { may } from "../team/permissions";
import type { Children } from "../things/children";
import { queueMove } from "./moveQueue";
import { setExpanded, type TreeRow } from "./rows";

type Movable = Folder | SavedRequest;
type Zone = "before" | "inside" | "after";

function zoneAt(event: DragEvent, { thing, expanded }: TreeRow): Zone {
  const { top, height } = event.currentTarget.getBoundingClientRect();
  const part = (event.clientY - top) / height;
  if (thing.kind === "project") return "inside";
  if (thing.kind === "request") return part < 0.5 ? "before" : "after";
  if (part < 0.25) return "before";
  return part > 0.75 && !expanded ? "after" : "inside";
}

/** Moves folders and requests within their project by drag and drop. Gives the props for a row. */
export function useDragging(children: Children) {
  const [dragged, setDragged] = useState<Movable>();
  const [over, setOver] = useState<{ id: string; zone: Zone }>();

  function holds(holderId: string, id: string): boolean {
    const folders = (children.get(holderId) ?? []).filter(({ kind }) => kind === "folder");
    return holderId === id || folders.some((folder) => holds(folder.id, id));
  }

  function accepts({ thing, parentId }: TreeRow, moving: Movable) {
    return thing.projectId === moving.projectId && thing.id !== moving.id && !holds(moving.id, parentId);
  }

  function drop({ thing, parentId, siblings }: TreeRow, zone: Zone, moving: Movable) {
    const othersAmong = (things: Thing[]) => things.filter(({ id }) => id !== moving.id);

    if (zone === "inside") {
      setExpanded([thing.id], true);
      queueMove({ thing: moving, parentId: thing.id, position: othersAmong(children.get(thing.id) ?? []).length });
    } else {
      const position = othersAmong(siblings).indexOf(thing) + (zone === "after" ? 1 : 0);
      queueMove({ thing: moving, parentId, position });
    }
  }

  function finish() {
    setDragged(undefined);
    setOver(undefined);
  }

  return (row: TreeRow) => {
    const { thing } = row;
    const movable = thing.kind === "folder" || thing.kind === "request" ? thing : undefined;
    return {
      draggable: Boolean(movable) && may("editor", thing.workspaceId),
      "data-drop": over?.id === thing.id ? over.zone : undefined,
      onDragStart(event: DragEvent) {
        event.dataTransfer.setData("application/x-hushpost", thing.id);
        event.dataTransfer.effectAllowed = "move";
        setDragged(movable);
      },
      onDragOver(event: DragEvent) {
        if (!dragged || !accepts(row, dragged)) return setOver(undefined);
        event.preventDefault();
        const zone = zoneAt(event, row);
        if (over?.id !== thing.id || over.zone !== zone) setOver({ id: thing.id, zone });
      },
      onDrop(event: DragEvent) {
        event.preventDefault();
        if (dragged) drop(row, zoneAt(event, row), dragged);
        finish();
      },
      onDragEnd: finish,
    };
  };
}

import { useState, type DragEvent } from "react";
import { moveThing } from "../api/things";
import type { Folder, SavedRequest } from "../api/types";
import { may } from "../team/roles";
import { ancestorsOf, byId } from "../things/ancestors";
import { folderOf } from "../things/kinds";
import type { Children } from "../things/useThings";
import { attempt } from "../ui/toasts";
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

  function accepts({ thing }: TreeRow, moving: Movable) {
    if (thing.projectId !== moving.projectId || thing.id === moving.id) return false;
    return (
      moving.kind === "request" ||
      !ancestorsOf(thing, byId([...children.values()].flat())).some(({ id }) => id === moving.id)
    );
  }

  function drop({ thing, siblings }: TreeRow, zone: Zone, moving: Movable) {
    const others = (zone === "inside" ? (children.get(thing.id) ?? []) : siblings).filter(({ id }) => id !== moving.id);
    if (zone !== "inside")
      return moveThing(moving, folderOf(thing), others.indexOf(thing) + (zone === "after" ? 1 : 0));
    setExpanded([thing.id], true);
    return moveThing(moving, thing.kind === "folder" ? thing.id : null, others.length);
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
        if (dragged) attempt(drop(row, zoneAt(event, row), dragged));
        finish();
      },
      onDragEnd: finish,
    };
  };
}

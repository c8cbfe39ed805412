import "./tree.css";

import { useVirtualizer } from "@tanstack/react-virtual";
import {
  useCallback,
  useEffect,
  useEffectEvent,
  useMemo,
  useRef,
  useState,
  type KeyboardEvent,
  type MouseEvent,
} from "react";
import { usePathname } from "wouter/use-browser-location";
import type { Thing } from "../api/types";
import { actionsFor } from "../things/actions";
import { groupByParent } from "../things/children";
import { usePlace } from "../things/place";
import { useThings } from "../things/useThings";
import { ErrorNotice } from "../ui/feedback";
import { Menu, MenuActions } from "../ui/Menu";
import { commandFor } from "./keys";
import { useMoveQueue } from "./moveQueue";
import { withMoves } from "./moves";
import { setExpanded, useExpanded, visibleRows } from "./rows";
import { ROW_HEIGHT, rowId, TreeItem } from "./TreeItem";
import { useDragging } from "./useDragging";

/** Workspaces, projects, folders and requests. Only the rows in view are in the page. */
export function Tree() {
  const expanded = useExpanded();
  const { things, pending, error } = useThings((projectId) => Boolean(expanded[projectId]));
  const { moves } = useMoveQueue();
  const stored = useMemo(() => groupByParent(things), [things]);
  const children = useMemo(() => withMoves(stored, moves), [stored, moves]);
  const rows = useMemo(() => visibleRows(children, expanded), [children, expanded]);
  const dragging = useDragging(children);
  const [menu, setMenu] = useState<{ thing: Thing; left: number; top: number }>();

  const element = useRef<HTMLDivElement>(null);
  const virtualizer = useVirtualizer({
    count: rows.length,
    getScrollElement: () => element.current,
    estimateSize: () => ROW_HEIGHT,
    getItemKey: useCallback((index: number) => rows[index]?.thing.id ?? index, [rows]),
    overscan: 10,
  });
  const inView = virtualizer.getVirtualItems();

  const place = usePlace();
  const selectedId = place.thing?.id;
  // The address names a thing before its page has loaded, and a key pressed meanwhile is meant for that thing.
  const addressedId = usePathname().split("/")[2];
  const openId = rows.some(({ thing }) => thing.id === addressedId) ? addressedId : selectedId;
  const [moved, setMoved] = useState<{ id: string; from?: string }>();
  if (moved && moved.from !== openId) setMoved(undefined);
  const focusedId = moved?.id ?? openId;
  const focused = Math.max(
    0,
    rows.findIndex(({ thing }) => thing.id === focusedId),
  );
  const focusedThing = rows[focused]?.thing;

  // The way to the open page unfolds. As a text, it is the same from one render to the next.
  const path = [...place.ancestorIds, place.thing?.kind === "project" ? selectedId : ""].join(" ").trim();
  useEffect(() => setExpanded(path ? path.split(" ") : [], true), [path, selectedId]);

  const scrollToFocused = useEffectEvent(() => {
    const isFarAway = !inView.some(({ index }) => index === focused);
    virtualizer.scrollToIndex(focused, { align: isFarAway && !moved ? "center" : "auto" });
  });
  const target = focusedThing?.id === focusedId ? focusedId : undefined;
  // Rows that are still loading, and a move, change where the row is.
  const lastMove = moves.findLast(({ thing }) => thing.id === target);
  useEffect(() => {
    if (target) scrollToFocused();
  }, [target, pending, lastMove]);

  function focus(index: number) {
    const id = rows[index]?.thing.id;
    if (id) setMoved({ id, from: openId });
  }

  function openMenu(event: MouseEvent | KeyboardEvent, thing: Thing) {
    event.preventDefault();
    event.stopPropagation();
    const box =
      document.getElementById(rowId(thing.id))?.getBoundingClientRect() ?? event.currentTarget.getBoundingClientRect();
    setMenu({ thing, left: "clientX" in event ? event.clientX : box.left + 24, top: box.bottom - 4 });
  }

  function onKeyDown(event: KeyboardEvent) {
    const asksForMenu = event.key === "ContextMenu" || (event.key === "F10" && event.shiftKey);
    if (focusedThing && asksForMenu) return openMenu(event, focusedThing);

    const command = commandFor(event, rows, focused, focus);
    if (!command) return;
    event.preventDefault();
    command();
  }

  return (
    <>
      {error && (
        <div className="padded">
          <ErrorNotice error={error} />
        </div>
      )}
      <div
        ref={element}
        className="tree"
        role={rows.length > 0 ? "tree" : "group"}
        aria-label="Workspaces"
        tabIndex={rows.length > 0 ? 0 : undefined}
        aria-activedescendant={
          focusedThing && inView.some(({ index }) => index === focused) ? rowId(focusedThing.id) : undefined
        }
        onKeyDown={onKeyDown}
      >
        <div style={{ height: virtualizer.getTotalSize() }}>
          {inView.map(({ index, start }) => {
            const row = rows[index];
            return (
              row && (
                <TreeItem
                  key={row.thing.id}
                  ref={virtualizer.measureElement}
                  data-index={index}
                  row={row}
                  top={start}
                  selected={row.thing.id === selectedId}
                  focused={index === focused}
                  onPointerDown={() => focus(index)}
                  onMenu={(event) => openMenu(event, row.thing)}
                  {...dragging(row)}
                />
              )
            );
          })}
        </div>
      </div>
      <Menu
        open={Boolean(menu)}
        align="start"
        onOpenChange={() => setMenu(undefined)}
        returnFocus={() => element.current?.focus()}
        trigger={
          <button
            type="button"
            className="menu-anchor"
            hidden={!menu}
            aria-label={`Actions for ${menu?.thing.name}`}
            tabIndex={-1}
            style={{ left: menu?.left, top: menu?.top }}
          />
        }
      >
        {menu && <MenuActions groups={actionsFor(menu.thing)} />}
      </Menu>
    </>
  );
}

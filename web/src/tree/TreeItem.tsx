import clsx from "clsx";
import { ChevronRight, Ellipsis } from "lucide-react";
import type { ComponentProps, MouseEvent } from "react";
import { navigate } from "wouter/use-browser-location";
import { closeDrawer, useDrawer } from "../app/drawer";
import { useDrafts } from "../drafts/store";
import { keepTab } from "../openTabs/store";
import { useIsUnderWay } from "../progress/store";
import { isDeprecated, linkTo } from "../things/kinds";
import { ThingIcon } from "../things/ThingIcon";
import { shownMethodOf } from "../websocket/urls";
import { setExpanded, type TreeRow } from "./rows";

/** Of a row whose name fits on one line. */
export const ROW_HEIGHT = 28;
const INDENT = 12;

export const rowId = (thingId: string) => `tree-${thingId}`;

interface TreeItemProps extends ComponentProps<"div"> {
  row: TreeRow;
  top: number;
  selected: boolean;
  focused: boolean;
  onMenu: (event: MouseEvent) => void;
}

/** The tree itself holds the focus and the keys, so the chevron and the dots here are only for the pointer. */
export function TreeItem({ row, top, selected, focused, onMenu, ...rest }: TreeItemProps) {
  const { thing, depth, expanded, siblings, index } = row;
  const unsaved = useDrafts((drafts) => Boolean(drafts[thing.id]));
  const deprecated = isDeprecated(thing);
  const isSending = useIsUnderWay(thing.id);

  function open(event: MouseEvent) {
    if (event.ctrlKey || event.metaKey) return void window.open(linkTo(thing));
    if (expanded !== undefined) setExpanded([thing.id], !(selected && expanded));
    // The drawer would close over what has just been unfolded.
    if (expanded === false && useDrawer.getState().isOpen) return;

    closeDrawer();
    if (!selected) navigate(linkTo(thing));
  }

  function toggle(event: MouseEvent) {
    event.stopPropagation();
    setExpanded([thing.id], !expanded);
  }

  return (
    <div
      id={rowId(thing.id)}
      role="treeitem"
      aria-label={thing.name}
      aria-description={[
        thing.kind === "request" ? shownMethodOf(thing) : thing.kind,
        deprecated && "deprecated",
        unsaved && "unsaved",
        isSending && "under way",
      ]
        .filter(Boolean)
        .join(", ")}
      aria-level={depth + 1}
      aria-posinset={index + 1}
      aria-setsize={siblings.length}
      aria-expanded={expanded}
      aria-selected={selected}
      className={clsx("tree-item", thing.kind, { focused })}
      style={{ top, minHeight: ROW_HEIGHT, paddingLeft: 4 + depth * INDENT }}
      title={deprecated ? `${thing.name} (deprecated)` : thing.name}
      onClick={open}
      onDoubleClick={() => keepTab(thing.id)}
      onContextMenu={onMenu}
      {...rest}
    >
      {expanded !== undefined && (
        <span className="tree-toggle" onClick={toggle}>
          <ChevronRight />
        </span>
      )}
      <ThingIcon thing={thing} />
      <span className={clsx("grow tree-name", { deprecated })}>{thing.name}</span>
      {isSending && <span className="live-dot" title="Under way" />}
      {unsaved && <span className="unsaved-dot" title="Unsaved edits" />}
      <span className="tree-more" title="Actions" onClick={onMenu}>
        <Ellipsis />
      </span>
    </div>
  );
}

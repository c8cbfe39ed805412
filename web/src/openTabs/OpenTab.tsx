import clsx from "clsx";
import { X } from "lucide-react";
import { ContextMenu, Toolbar } from "radix-ui";
import type { DragEvent, KeyboardEvent, MouseEvent } from "react";
import { Link } from "wouter";
import { useIsUnderWay } from "../progress/store";
import { Method } from "../ui/Method";
import { ShortenedName } from "../ui/ShortenedName";
import { actionsForTab } from "./actions";
import { closeTabs } from "./closing";
import { changeTabs, keepTab, linkToTab } from "./store";
import { withMoved, type RequestTab } from "./tabList";
import { useTabRequest } from "./useTabRequest";

const DRAGGED_TYPE = "application/x-hushpost-tab";
const MIDDLE_BUTTON = 1;

function TabActions({ id }: { id: string }) {
  return actionsForTab(id).map(({ label, icon: Icon, run }) => (
    <ContextMenu.Item key={label} className="menu-item" onSelect={run}>
      <Icon />
      {label}
    </ContextMenu.Item>
  ));
}

interface OpenTabProps {
  tab: RequestTab;
  index: number;
  isShown: boolean;
}

export function OpenTab({ tab: { id, isPassing }, index, isShown }: OpenTabProps) {
  const request = useTabRequest(id);
  const isSending = useIsUnderWay(id);
  if (!request) return null;

  const { name, method, isUnsaved, isGone } = request;
  const states = [method, isUnsaved && "unsaved", isGone && "deleted", isSending && "under way"];
  const moveHere = (movedId: string, toIndex: number) => changeTabs((list) => withMoved(list, movedId, toIndex));

  function onKeyDown(event: KeyboardEvent<HTMLElement>) {
    if (event.shiftKey && event.key === "ArrowLeft") moveHere(id, index - 1);
    if (event.shiftKey && event.key === "ArrowRight") moveHere(id, index + 1);
    if (event.key !== "Delete" && event.key !== "Backspace") return;

    const own = event.currentTarget.parentElement;
    (own?.nextElementSibling ?? own?.previousElementSibling)?.querySelector("a")?.focus();
    closeTabs([id]);
  }

  function onAuxClick(event: MouseEvent) {
    if (event.button !== MIDDLE_BUTTON) return;
    event.preventDefault();
    closeTabs([id]);
  }

  function onDragOver(event: DragEvent) {
    if (event.dataTransfer.types.includes(DRAGGED_TYPE)) event.preventDefault();
  }

  function onDrop(event: DragEvent) {
    event.preventDefault();
    moveHere(event.dataTransfer.getData(DRAGGED_TYPE), index);
  }

  return (
    <ContextMenu.Root modal={false}>
      <ContextMenu.Trigger asChild>
        <div
          className={clsx("open-tab", { shown: isShown, passing: isPassing, gone: isGone })}
          onAuxClick={onAuxClick}
          onDragStart={(event) => event.dataTransfer.setData(DRAGGED_TYPE, id)}
          onDragOver={onDragOver}
          onDrop={onDrop}
        >
          <Toolbar.Link asChild>
            <Link
              href={linkToTab(id)}
              title={name}
              aria-label={name}
              aria-description={states.filter(Boolean).join(", ")}
              aria-current={isShown ? "page" : undefined}
              onDoubleClick={() => keepTab(id)}
              onKeyDown={onKeyDown}
            >
              <Method short method={method} />
              <ShortenedName name={name} />
              {isSending && <span className="live-dot" />}
              {isUnsaved && <span className="unsaved-dot" />}
            </Link>
          </Toolbar.Link>
          <button
            type="button"
            tabIndex={-1}
            aria-label={`Close ${name}`}
            title="Close"
            onClick={() => closeTabs([id])}
          >
            <X />
          </button>
        </div>
      </ContextMenu.Trigger>
      <ContextMenu.Portal>
        <ContextMenu.Content className="floating menu" collisionPadding={8}>
          <TabActions id={id} />
        </ContextMenu.Content>
      </ContextMenu.Portal>
    </ContextMenu.Root>
  );
}

import { defaultRangeExtractor, useVirtualizer, type Range } from "@tanstack/react-virtual";
import { ArrowDownToLine } from "lucide-react";
import { useEffect, useId, useRef, type KeyboardEvent } from "react";
import type { Message } from "../api/types";
import { Button } from "../ui/Button";
import { MessageRow } from "./MessageRow";
import type { ScrollPosition } from "./scrolling";
import { useFollowedEnd } from "./useFollowedEnd";

const ROW_HEIGHT = 28;

/** The virtualizer hears of a scroll one frame late. By then a quick stream has moved on, and the list would be blank. */
function lastRows({ count }: Range) {
  const length = Math.min(count, Math.ceil(window.innerHeight / ROW_HEIGHT));
  return Array.from({ length }, (_, offset) => count - length + offset);
}

interface MessageListProps {
  messages: Message[];
  /** The indexes of the messages that pass the filter. */
  listed: number[];
  selected: number | undefined;
  position: ScrollPosition;
  isLive: boolean;
  onSelect: (index: number) => void;
}

/** Only the rows in view are on the page, so a long stream costs no more than a short one. */
export function MessageList({ messages, listed, selected, position, isLive, onSelect }: MessageListProps) {
  const list = useRef<HTMLDivElement>(null);
  const listId = useId();
  const { followsEnd, onScroll, goToEnd, stayHere } = useFollowedEnd(list, position, listed.length);

  const virtualizer = useVirtualizer({
    count: listed.length,
    getScrollElement: () => list.current,
    estimateSize: () => ROW_HEIGHT,
    initialOffset: position.top,
    overscan: 10,
    rangeExtractor: (range) => (position.followsEnd ? lastRows(range) : defaultRangeExtractor(range)),
  });
  const inView = virtualizer.getVirtualItems();
  const overflows = virtualizer.getTotalSize() > (virtualizer.scrollRect?.height ?? 0);
  const selectedRow = selected === undefined ? -1 : listed.indexOf(selected);
  const isSelectedInView = inView.some(({ index }) => index === selectedRow);

  // The selected message opens below the list, where its row may have stood.
  useEffect(() => {
    if (!position.followsEnd) list.current?.querySelector("[aria-selected=true]")?.scrollIntoView({ block: "nearest" });
  }, [selected, position]);

  function select(index: number) {
    stayHere();
    onSelect(index);
  }

  function onKeyDown(event: KeyboardEvent) {
    const firstInView = Math.ceil(position.top / ROW_HEIGHT);
    const rows: Record<string, number | undefined> = {
      ArrowDown: selectedRow < 0 ? firstInView : selectedRow + 1,
      ArrowUp: selectedRow < 0 ? firstInView : selectedRow - 1,
      Home: 0,
      End: listed.length - 1,
    };
    const row = rows[event.key] ?? -1;
    const index = listed[row];
    if (index === undefined) return;

    event.preventDefault();
    select(index);
    virtualizer.scrollToIndex(row);
  }

  return (
    <div className="message-list">
      <div
        ref={list}
        role="listbox"
        aria-label="Messages"
        aria-activedescendant={isSelectedInView ? `${listId}-${selectedRow}` : undefined}
        tabIndex={0}
        onScroll={onScroll}
        onKeyDown={onKeyDown}
      >
        <div style={{ height: listed.length * ROW_HEIGHT }}>
          {inView.map(({ index: row, start }, slot) => {
            const index = listed[row] ?? 0;
            const message = messages[index];
            return (
              <div
                // A quick stream replaces every row in each frame, so their elements are used again.
                key={slot}
                id={`${listId}-${row}`}
                className="row message-row"
                role="option"
                aria-selected={index === selected}
                aria-posinset={row + 1}
                aria-setsize={listed.length}
                style={{ top: start, height: ROW_HEIGHT }}
                // In a quick stream the row has moved on before the button is let go.
                onMouseDown={() => select(index)}
              >
                {message && <MessageRow message={message} />}
              </div>
            );
          })}
        </div>
      </div>
      {isLive && overflows && !followsEnd && (
        <Button small className="follow-end" icon={ArrowDownToLine} onClick={goToEnd}>
          Follow the end
        </Button>
      )}
    </div>
  );
}

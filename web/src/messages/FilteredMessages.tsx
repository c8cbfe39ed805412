import { useMemo, useRef, type KeyboardEvent } from "react";
import type { Message } from "../api/types";
import { TextInput } from "../ui/fields";
import { formatCount } from "../ui/format";
import { MessageDetail } from "./MessageDetail";
import { MessageList } from "./MessageList";
import type { ScrollPosition } from "./scrolling";
import { useListState } from "./viewing";

/** The indexes of the messages whose text, event name or id holds `filter`, in any case. */
function indexesMatching(messages: Message[], filter: string) {
  const wanted = filter.toLowerCase();
  const holds = (text: string | null | undefined) => text?.toLowerCase().includes(wanted);

  const indexes: number[] = [];
  messages.forEach(({ data, event, id }, index) => {
    if (wanted === "" || holds(data) || holds(event) || holds(id)) indexes.push(index);
  });
  return indexes;
}

interface FilteredMessagesProps {
  executionId: string;
  messages: Message[];
  position: ScrollPosition;
  isLive: boolean;
}

/** The list of messages with its filter, and the selected one below it. */
export function FilteredMessages({ executionId, messages, position, isLive }: FilteredMessagesProps) {
  const { filter, selected, change } = useListState(executionId);
  const listed = useMemo(() => indexesMatching(messages, filter), [messages, filter]);
  const selectedMessage = selected === undefined ? undefined : messages[selected];
  const withoutMessages = isLive ? "No messages yet." : "There were no messages.";
  const panes = useRef<HTMLDivElement>(null);

  function closeDetail() {
    const holdsFocus = panes.current?.contains(document.activeElement);
    if (holdsFocus) panes.current?.querySelector<HTMLElement>("[role=listbox]")?.focus();
    change({ selected: undefined });
  }

  // This Escape is taken, so it does not also cancel the stream.
  function clearOnEscape(event: KeyboardEvent) {
    if (event.key !== "Escape" || filter === "") return;
    event.preventDefault();
    change({ filter: "" });
  }

  return (
    <>
      <div className="row toolbar">
        <TextInput
          type="search"
          className="grow"
          label="Filter messages"
          placeholder="Filter by text, event or id"
          value={filter}
          onChange={(typed) => change({ filter: typed })}
          onKeyDown={clearOnEscape}
        />
        {filter !== "" && (
          <span className="soft small nowrap">
            {formatCount(listed.length)} of {formatCount(messages.length)}
          </span>
        )}
      </div>
      <div ref={panes} className="fill message-panes">
        {listed.length === 0 ? (
          <p className="grow soft padded">{messages.length === 0 ? withoutMessages : "No message holds that."}</p>
        ) : (
          <MessageList
            messages={messages}
            listed={listed}
            selected={selected}
            position={position}
            isLive={isLive}
            onSelect={(index) => change({ selected: index })}
          />
        )}
        {selectedMessage && <MessageDetail key={selected} message={selectedMessage} onClose={closeDetail} />}
      </div>
    </>
  );
}

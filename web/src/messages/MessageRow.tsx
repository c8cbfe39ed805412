import { ArrowDown, ArrowUp } from "lucide-react";
import { memo } from "react";
import type { Message } from "../api/types";
import { Badge } from "../ui/feedback";
import { formatSize } from "../ui/format";
import { MaskedText } from "../ui/MaskedText";

/** More than fits on a line of a wide screen. */
const LONGEST_SHOWN = 300;

export const isBinary = ({ encoding }: Message) => encoding === "base64";

function byteCountOf(base64: string) {
  const padding = base64.slice(-2).split("=").length - 1;
  return (base64.length / 4) * 3 - padding;
}

/** When a message passed and which way, and its event name and id. */
export function MessageFacts({ message }: { message: Message }) {
  const { direction, atMs, event, id, data } = message;
  const Arrow = direction === "in" ? ArrowDown : ArrowUp;
  return (
    <>
      <span
        className={`message-direction ${direction}`}
        role="img"
        aria-label={direction === "in" ? "Received" : "Sent"}
      >
        <Arrow />
      </span>
      <span className="soft message-time">{(atMs / 1000).toFixed(3)} s</span>
      {event && (
        <span className="truncate message-event" title={event}>
          <MaskedText text={event.slice(0, LONGEST_SHOWN)} />
        </span>
      )}
      {id && (
        <span className="soft truncate message-id" title={`id: ${id}`}>
          #<MaskedText text={id.slice(0, LONGEST_SHOWN)} />
        </span>
      )}
      {isBinary(message) && <Badge>Binary, {formatSize(byteCountOf(data))}</Badge>}
    </>
  );
}

/** A message on one line. */
export const MessageRow = memo(function MessageRow({ message }: { message: Message }) {
  return (
    <>
      <MessageFacts message={message} />
      <code className="grow truncate">
        <MaskedText text={message.data.slice(0, LONGEST_SHOWN)} />
      </code>
    </>
  );
});

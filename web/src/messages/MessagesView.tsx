import "./messages.css";

import { useMemo, type ReactNode } from "react";
import type { Message } from "../api/types";
import { optionsOf, Segmented } from "../ui/fields";
import { FilteredMessages } from "./FilteredMessages";
import { JoinedText } from "./JoinedText";
import { scrollPositionOf } from "./scrolling";
import { usePresentation } from "./viewing";

const modes = optionsOf({ list: "List", text: "Joined text" });

interface MessagesViewProps {
  requestId: string;
  executionId: string;
  messages: Message[];
  /** More may come. */
  isLive?: boolean;
  footer?: ReactNode;
}

/** The messages of a stream, live or from history. */
export function MessagesView({ requestId, executionId, messages, isLive = false, footer }: MessagesViewProps) {
  const { mode, path, present } = usePresentation(requestId);
  const position = useMemo(() => scrollPositionOf(`${executionId}/${mode}`, isLive), [executionId, mode, isLive]);

  return (
    <div className="messages">
      <div className="mode-switch">
        <Segmented label="Show the messages" value={mode} options={modes} onChange={(mode) => present({ mode })} />
      </div>
      {mode === "list" ? (
        <FilteredMessages executionId={executionId} messages={messages} position={position} isLive={isLive} />
      ) : (
        <JoinedText messages={messages} chosenPath={path} position={position} onChoose={(path) => present({ path })} />
      )}
      {footer}
    </div>
  );
}

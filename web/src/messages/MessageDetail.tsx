import { Copy, X } from "lucide-react";
import { useMemo } from "react";
import type { Message } from "../api/types";
import { Editor } from "../editor/Editor";
import { paintMasks } from "../editor/masks";
import { blockSetup, languages } from "../editor/setups";
import { IconButton } from "../ui/Button";
import { Loading } from "../ui/feedback";
import { useEscapeFirst } from "../ui/shortcuts";
import { copy } from "../ui/toasts";
import { useWholeView } from "../viewer/useView";
import { isBinary, MessageFacts } from "./MessageRow";
import { jsonOf } from "./textFields";

/** One message in full, with its JSON formatted. */
export function MessageDetail({ message, onClose }: { message: Message; onClose: () => void }) {
  const isJson = useMemo(() => jsonOf(message) !== undefined, [message]);
  const text = useWholeView({ body: message.data, format: isJson ? "json" : "text", isFormatted: true })?.view.text;
  const extension = useMemo(() => [blockSetup, languages[isJson ? "json" : "text"], paintMasks], [isJson]);
  useEscapeFirst(onClose);

  return (
    <section className="message-detail" aria-label="Selected message">
      <div className="row message-facts">
        <MessageFacts message={message} />
        <span className="grow soft">{isBinary(message) && "as base64"}</span>
        <div className="row tight">
          <IconButton icon={Copy} label="Copy the message" onClick={() => copy(message.data, "Message")} />
          <IconButton icon={X} label="Close the message" onClick={onClose} />
        </div>
      </div>
      {text === undefined ? (
        <Loading />
      ) : (
        <Editor className="block" label="Message" value={text} extension={extension} />
      )}
    </section>
  );
}

import "./websocket.css";

import type { EditorView } from "@codemirror/view";
import { BookmarkPlus, SendHorizontal } from "lucide-react";
import { use, useRef, type FormEvent, type KeyboardEvent } from "react";
import { NamesContext } from "../names/names";
import { ComposerField } from "../names/TemplateField";
import { useIsOpenWebSocket } from "../progress/store";
import type { OpenRequest } from "../request/useOpenRequest";
import { Button, IconButton } from "../ui/Button";
import { toast } from "../ui/toasts";
import { takeComposed, updateComposed, useComposed } from "./composed";
import { KeptChoicesNotice } from "./KeptChoicesNotice";
import { MishapNotice } from "./MishapNotice";
import { sendMessage } from "./outbox";
import { useKeptNames } from "./useKeptNames";

/** One Escape too many after a list of completions would otherwise end the connection. */
function keepEscape(event: KeyboardEvent) {
  if (event.key === "Escape") event.preventDefault();
}

/** Sends further messages through a request's open WebSocket. */
export function Composer(open: OpenRequest) {
  const { draft, sending } = open;
  const { id, messages = [] } = draft.value;
  const { text, lastSent, mishaps } = useComposed(id);
  const isOpen = useIsOpenWebSocket(id);
  const maySubmit = isOpen && text !== "";
  const toSave = text || lastSent;

  const pageNames = use(NamesContext);
  const keptNames = useKeptNames(sending.started);

  const field = useRef<() => EditorView | null>(null);
  const focusField = () => field.current?.()?.focus();

  function submit(event: FormEvent) {
    event.preventDefault();
    if (!maySubmit) return;

    sendMessage(id, takeComposed(id));
    focusField();
  }

  function save() {
    if (!toSave) return;
    draft.change({ messages: [...messages, { text: toSave, enabled: true }] });
    toast("Added to Messages. Save the request to keep it.");
  }

  return (
    <form className="stack tight composer" aria-label="Composer" onSubmit={submit} onKeyDown={keepEscape}>
      <KeptChoicesNotice {...open} />
      <div className="stack tight mishaps">
        {mishaps.map((mishap, index) => (
          <MishapNotice key={index} requestId={id} mishap={mishap} onClosed={focusField} />
        ))}
      </div>
      <div className="row">
        <NamesContext value={isOpen ? keptNames : pageNames}>
          <ComposerField
            ref={field}
            label="Message to send"
            placeholder={isOpen ? "Type a message, and press Enter" : "Connect to send a message"}
            value={text}
            onChange={(typed) => updateComposed(id, { text: typed })}
          />
        </NamesContext>
        <IconButton
          icon={BookmarkPlus}
          label={text === "" ? "Add the last message to the request" : "Add this message to the request"}
          disabled={!toSave}
          onClick={save}
        />
        <Button type="submit" icon={SendHorizontal} aria-disabled={!maySubmit}>
          Send message
        </Button>
      </div>
    </form>
  );
}

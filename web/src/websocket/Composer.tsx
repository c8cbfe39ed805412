import "./websocket.css";

import { BookmarkPlus, SendHorizontal, X } from "lucide-react";
import type { FormEvent, KeyboardEvent } from "react";
import { ComposerField } from "../names/TemplateField";
import { isOpenWebSocket, useProgressStore } from "../progress/store";
import type { RequestDraft } from "../request/edited";
import { Button, IconButton } from "../ui/Button";
import { Notice } from "../ui/feedback";
import { Sentence } from "../ui/Sentence";
import { toast } from "../ui/toasts";
import { takeComposed, updateComposed, useComposed, type Refusal } from "./composed";
import { sendMessage } from "./outbox";

function RefusalNotice({ requestId, refusal }: { requestId: string; refusal: Refusal }) {
  const { text, refusals } = useComposed(requestId);
  const others = refusals.filter((each) => each !== refusal);
  const putBack = () => updateComposed(requestId, { text: refusal.text, refusals: others });

  return (
    <Notice alert tone="bad">
      <div className="row">
        <p className="grow breakable">
          <strong>Not sent.</strong> <Sentence text={refusal.reason} />
        </p>
        {refusal.text && (
          <Button small disabled={text !== ""} onClick={putBack}>
            Edit
          </Button>
        )}
        <IconButton icon={X} label="Dismiss" onClick={() => updateComposed(requestId, { refusals: others })} />
      </div>
      {refusal.text && <pre>{refusal.text}</pre>}
    </Notice>
  );
}

/** One Escape too many after a list of completions would otherwise end the connection. */
function keepEscape(event: KeyboardEvent) {
  if (event.key === "Escape") event.preventDefault();
}

/** Sends further messages through a request's open WebSocket. */
export function Composer({ draft }: { draft: RequestDraft }) {
  const { id, messages = [] } = draft.value;
  const { text, lastSent, refusals } = useComposed(id);
  const isOpen = useProgressStore((all) => isOpenWebSocket(all[id]));
  const maySubmit = isOpen && text !== "";
  const toSave = text || lastSent;

  function submit(event: FormEvent) {
    event.preventDefault();
    if (maySubmit) sendMessage(id, takeComposed(id));
  }

  function save() {
    if (!toSave) return;
    draft.change({ messages: [...messages, { text: toSave, enabled: true }] });
    toast("Added to Messages. Save the request to keep it.");
  }

  return (
    <form className="stack tight composer" aria-label="Composer" onSubmit={submit} onKeyDown={keepEscape}>
      <div className="stack tight refusals">
        {refusals.map((refusal, index) => (
          <RefusalNotice key={index} requestId={id} refusal={refusal} />
        ))}
      </div>
      <div className="row">
        <ComposerField
          label="Message to send"
          placeholder={isOpen ? "Type a message, and press Enter" : "Connect to send a message"}
          value={text}
          onChange={(typed) => updateComposed(id, { text: typed })}
        />
        <IconButton
          icon={BookmarkPlus}
          label={text === "" ? "Add the last message to the request" : "Add this message to the request"}
          disabled={!toSave}
          onClick={save}
        />
        <Button type="submit" icon={SendHorizontal} disabled={!maySubmit}>
          Send message
        </Button>
      </div>
    </form>
  );
}

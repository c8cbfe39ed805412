import { SendHorizontal } from "lucide-react";
import type { SavedMessage } from "../api/types";
import { TemplateField } from "../names/TemplateField";
import { useIsOpenWebSocket } from "../progress/store";
import { enabledColumn } from "../request/NameValueRows";
import { updateSending } from "../request/sending";
import type { OpenRequest } from "../request/useOpenRequest";
import { useMay } from "../team/permissions";
import { IconButton } from "../ui/Button";
import { RowsTable, type RowColumn } from "../ui/RowsTable";
import { Section } from "../ui/Section";
import { KeptChoicesNotice } from "./KeptChoicesNotice";
import { sendMessage } from "./outbox";

const blankMessage: SavedMessage = { text: "", enabled: true };

const textColumn: RowColumn<SavedMessage> = {
  title: "Text",
  cell: (message, change, label) => (
    <TemplateField
      multiline
      label={label}
      placeholder="Text or JSON"
      value={message.text}
      onChange={(text) => change({ text, enabled: true })}
    />
  ),
};

function sendColumn(requestId: string): RowColumn<SavedMessage> {
  function send({ text }: SavedMessage) {
    updateSending(requestId, { resultTab: "response" });
    sendMessage(requestId, text);
  }

  return {
    title: "Send now",
    untitled: true,
    control: true,
    width: 36,
    cell: (message, _change, label) => (
      <IconButton icon={SendHorizontal} label={label} title="Send now" onClick={() => send(message)} />
    ),
  };
}

export function SavedMessagesTab(open: OpenRequest) {
  const { request, draft, sending } = open;
  const isOpen = useIsOpenWebSocket(request.id);
  const maySendNow = useMay("editor") && isOpen;
  // The composer has the same notice.
  const isComposerShown = sending.resultTab === "response";
  return (
    <div className="padded">
      <Section title="Messages" hint="The ticked ones are sent in this order once the connection is open.">
        {maySendNow && !isComposerShown && <KeptChoicesNotice {...open} />}
        <RowsTable<SavedMessage>
          noun="Message"
          rows={request.messages ?? []}
          blank={blankMessage}
          columns={maySendNow ? [enabledColumn, textColumn, sendColumn(request.id)] : [enabledColumn, textColumn]}
          dimmed={({ enabled }) => !enabled}
          onChange={(messages) => draft.change({ messages })}
        />
      </Section>
    </div>
  );
}

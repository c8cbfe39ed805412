import type { ClipboardEvent } from "react";
import { parseCurl } from "../api/parseCurl";
import { secureCredentials } from "../api/things";
import type { RequestDraft } from "../request/edited";
import { NEW_REQUEST_SETTINGS } from "../request/settings";
import { InfoDialog, openDialog } from "../ui/dialogs";
import { attempt, toast } from "../ui/toasts";
import { copyableWarnings, Warnings } from "./Warnings";

/** Docs often put a prompt before the command. */
const COMMAND = /^\s*(?:[$>%]\s*)?curl(?:\.exe)?\s/i;

const SAVING = "Save before you send: saving moves its credentials into secrets.";

async function fillFrom(command: string, draft: RequestDraft) {
  const { fields, warnings } = await parseCurl(draft.saved.workspaceId, command);

  // A command says nothing of hushpost's cookie jar.
  const { useCookies } = draft.value.settings;
  draft.change({ ...fields, settings: { ...NEW_REQUEST_SETTINGS, ...fields.settings, useCookies } });
  draft.saveThrough(secureCredentials);

  if (warnings.length === 0) return toast(`Filled in from the cURL command. ${SAVING}`);
  openDialog(
    <InfoDialog wide title="Filled in from the cURL command" copyable={copyableWarnings(warnings)}>
      <p>{SAVING}</p>
      <Warnings warnings={warnings} />
    </InfoDialog>,
  );
}

/** Turns a pasted cURL command into unsaved edits. Any other text is left to the field. */
export function pasteCurl(event: ClipboardEvent, draft: RequestDraft) {
  const text = event.clipboardData.getData("text/plain");
  if (!COMMAND.test(text)) return;
  event.preventDefault();
  event.stopPropagation();
  attempt(fillFrom(text, draft));
}

import type { RequestView } from "../api/types";
import { ConfirmDialog, RequestLine } from "../environments/protected";
import { openDialog } from "../ui/dialogs";

const EFFECT =
  "This is an introspection query, which only reads the API's schema. Your own query is not sent, though " +
  "pre-request scripts run as usual. A protected environment asks before any POST.";

export function confirmIntrospection(names: string[], request: RequestView, send: () => void) {
  openDialog(
    <ConfirmDialog names={names} effect={EFFECT} onSend={send}>
      <RequestLine request={request} />
    </ConfirmDialog>,
  );
}

import type { ReactNode } from "react";
import type { EnvironmentIds, Execution, RequestView } from "../api/types";
import { OtherRequests } from "../response/OtherRequests";
import { FormDialog, openDialog } from "../ui/dialogs";
import { formatList } from "../ui/format";
import { MaskedText } from "../ui/MaskedText";
import { Method } from "../ui/Method";
import { Sentence } from "../ui/Sentence";
import { shownMethodOf } from "../websocket/urls";
import { slots } from "./slots";
import type { Environments } from "./useEnvironments";

export const isWrite = (method: string) => !["GET", "HEAD", "OPTIONS"].includes(method.toUpperCase());

/** The names of the protected environments among `ids`. */
export const protectedAmong = (environments: Environments, ids: Partial<EnvironmentIds>) =>
  slots
    .flatMap((slot) => environments.lists[slot].filter((each) => each.protected && each.id === ids[slot]))
    .map(({ name }) => name);

const MAY_CHANGE = "The environment is protected, and this may change something there.";

interface ConfirmDialogProps {
  /** The names of the protected environments in use. */
  names: string[];
  onSend: () => void;
  /** What the send may do there. */
  effect?: string;
  children: ReactNode;
}

/** The focus starts on Cancel, so a second Enter sends nothing. */
export function ConfirmDialog({ names, onSend, effect = MAY_CHANGE, children }: ConfirmDialogProps) {
  const title = `Send under ${formatList(names) || "a protected environment"}?`;
  return (
    <FormDialog danger title={title} submitLabel="Send" onSubmit={onSend}>
      {children}
      <p>{effect} The send goes into the audit log.</p>
    </FormDialog>
  );
}

export function RequestLine({ request }: { request: RequestView }) {
  return (
    <pre className="panel">
      <Method method={shownMethodOf(request)} /> <MaskedText text={request.url.slice(0, 400)} />
    </pre>
  );
}

/** Asks before a request that is itself a write under a protected environment. */
export function confirmWrite(names: string[], request: RequestView, send: () => void) {
  openDialog(
    <ConfirmDialog names={names} onSend={send}>
      <RequestLine request={request} />
    </ConfirmDialog>,
  );
}

/** Asks about a write that only the server saw coming, such as a login's or a script's. Its message says which. */
export function confirmRefused(names: string[], refused: Execution, send: () => void) {
  const anythingLeft = refused.outcome !== "blocked" || refused.otherRequests > 0;
  openDialog(
    <ConfirmDialog names={names} onSend={send}>
      <p className="panel breakable">
        <Sentence text={refused.error?.message ?? ""} />
      </p>
      <OtherRequests execution={refused} />
      {anythingLeft && <p>Send starts from the beginning, so what has been sent may be sent again.</p>}
    </ConfirmDialog>,
  );
}

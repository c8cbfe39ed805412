import type { EnvironmentIds } from "../api/types";
import { FormDialog, openDialog } from "../ui/dialogs";
import { formatList } from "../ui/format";
import { MaskedText } from "../ui/MaskedText";
import { Method } from "../ui/Method";
import { slots } from "./current";
import type { Environments } from "./useEnvironments";

export const writes = (method: string) => !["GET", "HEAD", "OPTIONS"].includes(method.toUpperCase());

/** The names of the protected environments among `ids`. */
export const protectedAmong = (environments: Environments, ids: Partial<EnvironmentIds>) =>
  slots
    .flatMap((slot) => environments.lists[slot].filter((each) => each.protected && each.id === ids[slot]))
    .map(({ name }) => name);

/** Asks before a write under a protected environment. The focus starts on Cancel, so a second Enter sends nothing. */
export function confirmWrite(names: string[], request: { method: string; url: string }, send: () => void) {
  openDialog(
    <FormDialog
      danger
      title={`Send under ${formatList(names) || "a protected environment"}?`}
      submitLabel="Send"
      onSubmit={send}
    >
      <pre className="panel">
        <Method method={request.method} /> <MaskedText text={request.url.slice(0, 400)} />
      </pre>
      <p>The environment is protected, and this may change something there. The send goes into the audit log.</p>
    </FormDialog>,
  );
}

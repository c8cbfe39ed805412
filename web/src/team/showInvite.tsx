import { queryClient } from "../api/cache";
import { signInOptionsQuery } from "../api/signOn";
import { InfoDialog, openDialog } from "../ui/dialogs";
import { CopyableText, Field } from "../ui/fields";

const LABEL = "Invitation link";

/** The server will not give the link again, and the page forgets it when the dialog closes. */
export function showInvite({ name, inviteUrl }: { name: string; inviteUrl: string }) {
  const hasPasswords = queryClient.getQueryData(signInOptionsQuery.queryKey)?.passwords ?? true;
  const effect = hasPasswords ? "lets them choose a password" : "signs them in";

  openDialog(
    <InfoDialog title={`Give this link to ${name}`} copyable={{ what: LABEL, text: inviteUrl }}>
      <Field label={LABEL} hint={`It works once, within seven days, and ${effect}. hushpost sends no mail.`}>
        <CopyableText label={LABEL} rows={2} value={inviteUrl} />
      </Field>
    </InfoDialog>,
  );
}

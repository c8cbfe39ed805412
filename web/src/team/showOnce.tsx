import { InfoDialog, openDialog } from "../ui/dialogs";
import { CopyableText, Field } from "../ui/fields";

/** Shows a credential that the server will not give again. It is forgotten when the dialog closes. */
export function showOnce(title: string, what: string, text: string, advice: string) {
  openDialog(
    <InfoDialog title={title} copyable={{ what, text }}>
      <Field label={what} hint={advice}>
        <CopyableText label={what} rows={2} value={text} />
      </Field>
    </InfoDialog>,
  );
}

import { InfoDialog, openDialog } from "../ui/dialogs";
import { Field, TextArea } from "../ui/fields";

/** Shows a credential that the server will not give again. It is forgotten when the dialog closes. */
export function showOnce(title: string, what: string, text: string, advice: string) {
  openDialog(
    <InfoDialog title={title} copyable={{ what, text }}>
      <Field label={what} hint={advice}>
        <TextArea
          label={what}
          className="mono"
          rows={2}
          readOnly
          value={text}
          onChange={() => {}}
          onFocus={({ target }) => target.select()}
        />
      </Field>
    </InfoDialog>,
  );
}

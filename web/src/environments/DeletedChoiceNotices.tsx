import { useState } from "react";
import type { RequestView } from "../api/types";
import { Button } from "../ui/Button";
import { FormDialog, openDialog } from "../ui/dialogs";
import { Notice } from "../ui/feedback";
import { Select } from "../ui/fields";
import { ReadOnly } from "../ui/readOnly";
import type { DeletedChoice } from "./deletedChoices";
import { RequestLine } from "./protected";

function Fixes({ choice: { alternatives, choose } }: { choice: DeletedChoice }) {
  const options = [
    { value: "", label: "Choose another" },
    ...alternatives.map(({ id, name }) => ({ value: id, label: name })),
  ];
  const [chosen, setChosen] = useState("");
  return (
    <div className="row wrap deleted-fixes">
      {alternatives.length > 0 && (
        <ReadOnly value={false}>
          <Select label="Choose another" value={chosen} options={options} onChange={setChosen} />
        </ReadOnly>
      )}
      {chosen && (
        <Button small onClick={() => choose(chosen)}>
          Use it
        </Button>
      )}
      <Button small onClick={() => choose(null)}>
        Keep none
      </Button>
    </div>
  );
}

export function DeletedChoiceNotices({ choices }: { choices: DeletedChoice[] }) {
  return choices.map((choice) => (
    <Notice key={`${choice.field} ${choice.message}`} tone="bad" title={choice.title}>
      <p>{choice.message}</p>
      <Fixes choice={choice} />
    </Notice>
  ));
}

/** Asks before a send that lacks something that was chosen for it. The focus starts on Cancel. */
export function confirmWithout(choices: DeletedChoice[], request: RequestView, send: () => void) {
  openDialog(
    <FormDialog danger title="Send without what was deleted?" submitLabel="Send anyway" onSubmit={send}>
      {choices.map(({ message }) => (
        <p key={message}>{message}</p>
      ))}
      <RequestLine request={request} />
      <p className="soft">To choose another, cancel. The preview has the choice.</p>
    </FormDialog>,
  );
}

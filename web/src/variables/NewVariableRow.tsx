import { Plus } from "lucide-react";
import { useRef } from "react";
import { IconButton } from "../ui/Button";
import { useCommit } from "./commit";
import { NewVariableCells } from "./NewVariableCells";
import { BLANK, findTyping, saveNew, saveNewIfWhole, typeIntoLastRow, useNewVariables } from "./newVariables";

/** A table's last row. What is typed there is kept while the user looks elsewhere. */
export function NewVariableRow({ scopeId, knownTags }: { scopeId: string; knownTags?: string[] }) {
  const fields = useNewVariables(() => findTyping(scopeId))?.fields ?? BLANK;
  const nameInput = useRef<HTMLInputElement>(null);

  function addAndGoOn() {
    saveNew(findTyping(scopeId));
    nameInput.current?.focus();
  }

  const committing = useCommit({ onEnter: addAndGoOn, onLeave: () => saveNewIfWhole(findTyping(scopeId)) });

  return (
    <tr {...committing}>
      <NewVariableCells
        noun="new variable"
        fields={fields}
        knownTags={knownTags}
        nameRef={nameInput}
        onChange={(part) => typeIntoLastRow(scopeId, part)}
      >
        <IconButton icon={Plus} label="Add the variable" disabled={!fields.name} onClick={addAndGoOn} />
      </NewVariableCells>
    </tr>
  );
}

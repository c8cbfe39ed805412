import { X } from "lucide-react";
import { IconButton } from "../ui/Button";
import { ErrorNotice } from "../ui/feedback";
import { ReadOnly, useReadOnly } from "../ui/readOnly";
import { useCommit } from "./commit";
import { NewVariableCells } from "./NewVariableCells";
import { changeNew, discardNew, findNew, saveNew, saveNewIfWhole, type NewVariable } from "./newVariables";

/** A new variable that is on its way to the server, or that the server refused and that can be mended here. */
export function AddedVariableRow({ added, knownTags }: { added: NewVariable; knownTags?: string[] }) {
  const { key, fields, state, error } = added;
  const isSaving = state === "saving";
  const readOnly = useReadOnly();
  const committing = useCommit({
    onEnter: () => saveNew(findNew(key)),
    onLeave: () => saveNewIfWhole(findNew(key)),
  });

  return (
    <>
      <tr className="unsaved" {...committing}>
        <ReadOnly value={readOnly || isSaving}>
          <NewVariableCells
            noun="unsaved variable"
            fields={fields}
            knownTags={knownTags}
            onChange={(part) => changeNew(added, part)}
          >
            <IconButton
              icon={X}
              label={`Discard ${fields.name}`}
              busy={isSaving}
              disabled={isSaving}
              onClick={() => discardNew(key)}
            />
          </NewVariableCells>
        </ReadOnly>
      </tr>
      {error && (
        <tr className="note">
          <td colSpan={knownTags ? 5 : 4}>
            <ErrorNotice title="Not saved" error={error} rowName="the unsaved variable" />
          </td>
        </tr>
      )}
    </>
  );
}

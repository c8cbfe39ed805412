import clsx from "clsx";
import { History, Lock, LockOpen, Pencil, Trash2 } from "lucide-react";
import { useState } from "react";
import type { Variable } from "../api/types";
import { updateVariable } from "../api/variables";
import { useDraft, type Draft } from "../drafts/useDraft";
import { labelOf } from "../libraries/tags";
import { TemplateField } from "../names/TemplateField";
import { DraftProblem } from "../things/DraftProblem";
import { IconButton } from "../ui/Button";
import { ChipsInput } from "../ui/ChipsInput";
import { openDialog } from "../ui/dialogs";
import { Checkbox, submitOnEnter, TextArea, TextInput } from "../ui/fields";
import { ActionsMenu } from "../ui/Menu";
import { useReadOnly } from "../ui/readOnly";
import { attempt } from "../ui/toasts";
import { VariableVersionsDialog } from "../versions/VariableVersionsDialog";
import { useCommit } from "./commit";
import { DeletedVariableNotice } from "./DeletedVariableNotice";
import { DeleteVariableDialog } from "./DeleteVariableDialog";
import { lockAfterAsking } from "./LockDialog";
import { StoredSecret } from "./StoredSecret";
import { editVariable } from "./VariableDialog";

/** A colleague's change of Literal waits for the end of an edit, since it would replace the field being typed in. */
function useLiteral({ saved, dirty }: Draft<Variable>) {
  const [literal, setLiteral] = useState(saved.literal);
  if (!dirty && literal !== saved.literal) setLiteral(saved.literal);
  return literal;
}

function ValueCell({ draft }: { draft: Draft<Variable> }) {
  const variable = draft.saved;
  const literal = useLiteral(draft);
  const field = {
    label: `Value of ${labelOf(variable)}`,
    value: draft.value.value,
    onChange: (value: string) => draft.change({ value }),
  };

  // What I have typed stays in sight if a colleague locks the variable meanwhile.
  const isEdited = "value" in draft.changes;
  if (variable.secret && !isEdited) return <StoredSecret key={variable.revision} variable={variable} />;
  if (literal) return <TextArea className="mono" rows={1} onKeyDown={submitOnEnter} {...field} />;
  return <TemplateField multiline {...field} />;
}

interface VariableRowProps {
  variable: Variable;
  /** The server no longer has it, and the row stays for the sake of its edits. */
  isDeleted: boolean;
  /** With these, which it suggests, the row has a cell for tags. */
  knownTags?: string[];
}

export function VariableRow({ variable, isDeleted, knownTags }: VariableRowProps) {
  const draft = useDraft(variable, updateVariable);
  const { secret } = variable;
  const name = labelOf(variable);
  const readOnly = useReadOnly();

  function commit() {
    if (!isDeleted) draft.save();
  }

  function saveNow(part: Partial<Variable>) {
    draft.change(part);
    commit();
  }

  const committing = useCommit({ onEnter: commit, onLeave: commit });
  const lock = () => attempt(lockAfterAsking(variable, () => saveNow({ secret: true })));
  const unlock = () => editVariable(variable, { secret: false });
  const showVersions = () => openDialog(<VariableVersionsDialog opened={variable} />);
  const remove = () => openDialog(<DeleteVariableDialog variable={variable} onDeleted={draft.discard} />);

  const versionsAction = { label: "Versions", icon: History, run: showVersions };
  const editingActions = [
    [{ label: "Edit details", icon: Pencil, run: () => editVariable(variable) }, versionsAction],
    [{ label: "Delete", icon: Trash2, danger: true, run: remove }],
  ];

  return (
    <>
      <tr className={clsx({ off: !draft.value.enabled, unsaved: draft.dirty })} {...committing}>
        <td className="control">
          <Checkbox
            label={`${name} is enabled`}
            value={draft.value.enabled}
            onChange={(enabled) => saveNow({ enabled })}
          />
        </td>
        <td className="edit">
          <TextInput
            className="mono"
            label={`Name of ${name}`}
            value={draft.value.name}
            onChange={(name) => draft.change({ name })}
          />
          {variable.description && <p className="soft small variable-description">{variable.description}</p>}
        </td>
        {knownTags && (
          <td className="edit">
            <ChipsInput
              label={`Tags of ${name}`}
              placeholder="No tags"
              suggestions={knownTags}
              value={draft.value.tags}
              onChange={(tags) => draft.change({ tags })}
            />
          </td>
        )}
        <td className="edit">
          <ValueCell draft={draft} />
          {variable.literal && (
            <p className="soft small variable-description">{"Literal: no {{name}} in it is replaced."}</p>
          )}
        </td>
        <td className="control">
          {!isDeleted && (
            <div className="row tight">
              {!readOnly && (
                <IconButton
                  icon={secret ? Lock : LockOpen}
                  className={clsx({ locked: secret })}
                  label={`Make ${name} ${secret ? "plain" : "secret"}`}
                  onClick={secret ? unlock : lock}
                />
              )}
              <ActionsMenu label={`Actions for ${name}`} groups={readOnly ? [[versionsAction]] : editingActions} />
            </div>
          )}
        </td>
      </tr>
      {(isDeleted || draft.conflict || draft.error) && (
        <tr className="note">
          <td colSpan={knownTags ? 5 : 4}>
            {isDeleted ? <DeletedVariableNotice draft={draft} /> : <DraftProblem draft={draft} rowName={name} />}
          </td>
        </tr>
      )}
    </>
  );
}

import clsx from "clsx";
import { Ellipsis, Lock, LockOpen, Pencil, Trash2 } from "lucide-react";
import type { Variable } from "../api/types";
import { updateVariable } from "../api/variables";
import { labelOf } from "../libraries/tags";
import { TemplateField } from "../names/TemplateField";
import { DraftProblem } from "../things/DraftProblem";
import { useDraft } from "../things/drafts";
import { IconButton } from "../ui/Button";
import { ChipsInput } from "../ui/Chips";
import { openDialog } from "../ui/dialogs";
import { Checkbox, submitOnEnter, TextArea, TextInput } from "../ui/fields";
import { Menu, MenuActions } from "../ui/Menu";
import { useReadOnly } from "../ui/readOnly";
import { attempt } from "../ui/toasts";
import { commitOn } from "./commit";
import { DeleteVariableDialog } from "./DeleteVariableDialog";
import { lockAfterAsking } from "./LockDialog";
import { StoredSecret } from "./StoredSecret";
import { editVariable } from "./VariableDialog";
import { ORDINARY } from "./VariableFields";

/** With `knownTags`, which it suggests, the row has a cell for tags. */
export function VariableRow({ variable, knownTags }: { variable: Variable; knownTags?: string[] }) {
  const draft = useDraft(variable, updateVariable);
  const { secret } = variable;
  const name = labelOf(variable);
  const readOnly = useReadOnly();
  const setValue = (value: string) => draft.change({ value });

  function saveNow(part: Partial<Variable>) {
    draft.change(part);
    draft.save();
  }

  const lock = () => attempt(lockAfterAsking(variable, () => saveNow({ secret: true })));
  const unlock = () => editVariable(variable, { secret: false, ...ORDINARY });
  const remove = () => openDialog(<DeleteVariableDialog variable={variable} onDeleted={draft.discard} />);

  return (
    <>
      <tr
        className={clsx({ off: !draft.value.enabled, unsaved: draft.dirty })}
        {...commitOn(() => draft.conflict || draft.save())}
      >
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
          {secret && <StoredSecret key={variable.revision} variable={variable} />}
          {!secret && variable.literal && (
            <TextArea
              className="mono"
              rows={1}
              label={`Value of ${name}`}
              value={draft.value.value}
              onChange={setValue}
              onKeyDown={submitOnEnter}
            />
          )}
          {!secret && !variable.literal && (
            <TemplateField multiline label={`Value of ${name}`} value={draft.value.value} onChange={setValue} />
          )}
        </td>
        <td className="control">
          {!readOnly && (
            <div className="row tight">
              <IconButton
                icon={secret ? Lock : LockOpen}
                className={clsx({ locked: secret })}
                label={`Make ${name} ${secret ? "plain" : "secret"}`}
                onClick={secret ? unlock : lock}
              />
              <Menu trigger={<IconButton icon={Ellipsis} label={`Actions for ${name}`} />}>
                <MenuActions
                  groups={[
                    [{ label: "Edit details", icon: Pencil, run: () => editVariable(variable) }],
                    [{ label: "Delete", icon: Trash2, danger: true, run: remove }],
                  ]}
                />
              </Menu>
            </div>
          )}
        </td>
      </tr>
      {(draft.conflict || draft.error) && (
        <tr className="note">
          <td colSpan={knownTags ? 5 : 4}>
            <DraftProblem draft={draft} />
          </td>
        </tr>
      )}
    </>
  );
}

import clsx from "clsx";
import { Ellipsis, Lock, LockOpen, Pencil, Trash2 } from "lucide-react";
import type { Variable } from "../api/types";
import { deleteVariable, updateVariable } from "../api/variables";
import { TemplateField } from "../names/TemplateField";
import { DraftProblem } from "../things/DraftProblem";
import { useDraft } from "../things/drafts";
import { IconButton } from "../ui/Button";
import { confirm } from "../ui/dialogs";
import { Checkbox, submitOnEnter, TextArea, TextInput } from "../ui/fields";
import { Menu, MenuActions } from "../ui/Menu";
import { commitOn } from "./commit";
import { StoredSecret } from "./StoredSecret";
import { editVariable } from "./VariableDialog";

export function VariableRow({ variable }: { variable: Variable }) {
  const draft = useDraft(variable, updateVariable);
  const { name, secret } = variable;
  const setValue = (value: string) => draft.change({ value });

  function saveNow(part: Partial<Variable>) {
    draft.change(part);
    draft.save();
  }

  const remove = () =>
    confirm(
      `Delete the variable “${name}”?`,
      "Requests that use it get the next definition of the name, or are blocked if there is none. It cannot be undone.",
      "Delete",
      async () => {
        await deleteVariable(variable);
        draft.discard();
      },
    );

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
          <div className="row tight">
            <IconButton
              icon={secret ? Lock : LockOpen}
              className={clsx({ locked: secret })}
              label={`Make ${name} ${secret ? "plain" : "secret"}`}
              onClick={() => (secret ? editVariable(variable, { secret: false }) : saveNow({ secret: true }))}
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
        </td>
      </tr>
      {(draft.conflict || draft.error) && (
        <tr className="note">
          <td colSpan={4}>
            <DraftProblem draft={draft} />
          </td>
        </tr>
      )}
    </>
  );
}

import clsx from "clsx";
import { Lock, LockOpen } from "lucide-react";
import type { ReactNode, Ref } from "react";
import { TemplateField } from "../names/TemplateField";
import { IconButton } from "../ui/Button";
import { ChipsInput } from "../ui/ChipsInput";
import { SecretInput, TextInput } from "../ui/fields";
import { useReadOnly } from "../ui/readOnly";
import type { NewFields } from "./newVariables";

interface NewVariableCellsProps {
  /** What the fields' labels call it: "new variable". */
  noun: string;
  fields: NewFields;
  knownTags?: string[];
  nameRef?: Ref<HTMLInputElement>;
  onChange: (part: Partial<NewFields>) => void;
  /** The button at the end of the row. */
  children: ReactNode;
}

export function NewVariableCells({ noun, fields, knownTags, nameRef, onChange, children }: NewVariableCellsProps) {
  const value = {
    label: `Value of the ${noun}`,
    placeholder: "Value",
    value: fields.value,
    onChange: (value: string) => onChange({ value }),
  };

  return (
    <>
      <td />
      <td className="edit">
        <TextInput
          ref={nameRef}
          className="mono"
          label={`Name of the ${noun}`}
          placeholder="Add a variable"
          value={fields.name}
          onChange={(name) => onChange({ name })}
        />
      </td>
      {knownTags && (
        <td className="edit">
          <ChipsInput
            label={`Tags of the ${noun}`}
            placeholder="Group/Tag"
            suggestions={knownTags}
            value={fields.tags}
            onChange={(tags) => onChange({ tags })}
          />
        </td>
      )}
      <td className="edit">{fields.secret ? <SecretInput {...value} /> : <TemplateField multiline {...value} />}</td>
      <td className="control">
        <div className="row tight">
          <IconButton
            icon={fields.secret ? Lock : LockOpen}
            className={clsx({ locked: fields.secret })}
            label={`The ${noun} is secret`}
            aria-pressed={fields.secret}
            disabled={useReadOnly()}
            onClick={() => onChange({ secret: !fields.secret })}
          />
          {children}
        </div>
      </td>
    </>
  );
}

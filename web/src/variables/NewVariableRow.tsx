import { useMutation } from "@tanstack/react-query";
import clsx from "clsx";
import { Lock, LockOpen, Plus } from "lucide-react";
import { useRef } from "react";
import { create } from "zustand";
import { createVariable } from "../api/variables";
import { TemplateField } from "../names/TemplateField";
import { IconButton } from "../ui/Button";
import { ChipsInput } from "../ui/Chips";
import { ErrorNotice } from "../ui/feedback";
import { SecretInput, TextInput } from "../ui/fields";
import { commitOn } from "./commit";

const blank = { name: "", value: "", secret: false, tags: [] as string[] };

/** What has been typed into each scope's last row, kept while the user looks elsewhere. */
const useTyped = create<Record<string, typeof blank | undefined>>(() => ({}));

export function NewVariableRow({ scopeId, knownTags }: { scopeId: string; knownTags?: string[] }) {
  const fields = useTyped((typed) => typed[scopeId]) ?? blank;
  const change = (part: Partial<typeof blank>) => useTyped.setState({ [scopeId]: { ...fields, ...part } });
  const nameInput = useRef<HTMLInputElement>(null);
  const add = useMutation({
    mutationFn: (created: Promise<unknown>) => created,
    onSuccess() {
      change(blank);
      if (nameInput.current?.closest("tr")?.contains(document.activeElement)) nameInput.current.focus();
    },
  });
  // The call starts here and now, so that a Send on the same key press finds it under way.
  const commit = () => fields.name && !add.isPending && add.mutate(createVariable(scopeId, fields));
  // A name left on its own is unfinished. Saved, it would resolve to nothing and unblock a send.
  const commitIfWhole = () => fields.value && commit();
  const value = {
    label: "Value of the new variable",
    placeholder: "Value",
    value: fields.value,
    onChange: (value: string) => change({ value }),
  };

  return (
    <>
      <tr {...commitOn(commit, commitIfWhole)}>
        <td />
        <td className="edit">
          <TextInput
            ref={nameInput}
            className="mono"
            label="Name of the new variable"
            placeholder="Add a variable"
            value={fields.name}
            onChange={(name) => change({ name })}
          />
        </td>
        {knownTags && (
          <td className="edit">
            <ChipsInput
              label="Tags of the new variable"
              placeholder="Group/Tag"
              suggestions={knownTags}
              value={fields.tags}
              onChange={(tags) => change({ tags })}
            />
          </td>
        )}
        <td className="edit">{fields.secret ? <SecretInput {...value} /> : <TemplateField multiline {...value} />}</td>
        <td className="control">
          <div className="row tight">
            <IconButton
              icon={fields.secret ? Lock : LockOpen}
              className={clsx({ locked: fields.secret })}
              label="The new variable is secret"
              aria-pressed={fields.secret}
              onClick={() => change({ secret: !fields.secret })}
            />
            <IconButton icon={Plus} label="Add the variable" disabled={!fields.name} onClick={commit} />
          </div>
        </td>
      </tr>
      {add.error && fields.name && (
        <tr className="note">
          <td colSpan={knownTags ? 5 : 4}>
            <ErrorNotice error={add.error} />
          </td>
        </tr>
      )}
    </>
  );
}

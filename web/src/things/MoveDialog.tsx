import { useMemo, useState } from "react";
import { moveThing } from "../api/things";
import type { Folder, SavedRequest } from "../api/types";
import { FormDialog } from "../ui/dialogs";
import { SelectField } from "../ui/fields";
import { groupByParent } from "./children";
import { foldersUnder } from "./folderOptions";
import { folderOf } from "./kinds";
import { useThings } from "./useThings";

export function MoveDialog({ thing }: { thing: Folder | SavedRequest }) {
  const { projectId } = thing;
  const { things, pending } = useThings((id) => id === projectId);
  const children = useMemo(() => groupByParent(things), [things]);
  const [parentId, setParentId] = useState(folderOf(thing) ?? projectId);
  const [before, setBefore] = useState("");
  const siblings = (children.get(parentId) ?? []).filter(({ id }) => id !== thing.id);
  const index = siblings.findIndex(({ id }) => id === before);

  return (
    <FormDialog
      title={`Move “${thing.name}”`}
      submitLabel="Move"
      disabled={pending}
      onSubmit={() => moveThing(thing, parentId === projectId ? null : parentId, index < 0 ? siblings.length : index)}
    >
      <SelectField
        label="Folder"
        value={parentId}
        onChange={setParentId}
        options={[{ value: projectId, label: "Top of the project" }, ...foldersUnder(projectId, children, thing.id)]}
      />
      <SelectField
        label="Place"
        value={index < 0 ? "" : before}
        onChange={setBefore}
        options={[
          { value: "", label: "At the end" },
          ...siblings.map(({ id, name }) => ({ value: id, label: `Before ${name}` })),
        ]}
      />
    </FormDialog>
  );
}

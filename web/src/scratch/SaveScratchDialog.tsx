import { useMemo, useState } from "react";
import { storedIdOf } from "../api/scratch";
import type { Project, SavedRequest } from "../api/types";
import { may } from "../team/roles";
import { foldersUnder } from "../things/folderOptions";
import { groupByParent, useThings } from "../things/useThings";
import { FormDialog } from "../ui/dialogs";
import { Field, Select, TextInput } from "../ui/fields";
import { saveScratch } from "./saving";

export function SaveScratchDialog({ scratch }: { scratch: SavedRequest }) {
  const [name, setName] = useState("");
  const [chosenId, setChosenId] = useState(storedIdOf(scratch.id));
  const { things, pending } = useThings((id) => id === scratch.projectId);
  const children = useMemo(() => groupByParent(things), [things]);

  const editable = things.filter((thing) => thing.kind === "project").filter((each) => may("editor", each.workspaceId));
  const own = editable.filter(({ id }) => id === scratch.projectId);
  // Other projects are offered once its own is gone.
  const projects = own.length > 0 ? own : editable;

  function placesIn(project: Project) {
    const top = { value: project.id, label: `Top of ${project.name}` };
    return [top, ...foldersUnder(project.id, children)].map((option) => ({ ...option, projectId: project.id }));
  }
  const places = projects.flatMap(placesIn);
  const place = places.find(({ value }) => value === chosenId) ?? places[0];

  function save() {
    if (!place) return undefined;
    const folderId = place.value === place.projectId ? null : place.value;
    return saveScratch(scratch, { name: name.trim(), projectId: place.projectId, folderId });
  }

  return (
    <FormDialog
      title="Save the request"
      submitLabel="Save"
      disabled={!name.trim() || pending || !place}
      onSubmit={save}
    >
      <Field label="Name">
        <TextInput label="Name" value={name} onChange={setName} />
      </Field>
      <Field label="Folder" hint="Your team will see the request. Credentials typed into it become secrets.">
        <Select label="Folder" value={place?.value ?? ""} options={places} onChange={setChosenId} />
      </Field>
    </FormDialog>
  );
}

import { useMemo, useState } from "react";
import { storedIdOf } from "../api/scratch";
import type { EnvironmentIds, Project, SavedRequest } from "../api/types";
import { SavedEnvironments } from "../environments/SavedEnvironments";
import { useEnvironments } from "../environments/useEnvironments";
import { may } from "../team/permissions";
import { groupByParent } from "../things/children";
import { foldersUnder } from "../things/folderOptions";
import { useThings } from "../things/useThings";
import { FormDialog } from "../ui/dialogs";
import { SelectField, TextField } from "../ui/fields";
import { saveScratch } from "./saving";

interface SaveScratchDialogProps {
  scratch: SavedRequest;
  /** The environments that it started with. The user's switch may hide them. */
  own: EnvironmentIds;
}

export function SaveScratchDialog({ scratch, own }: SaveScratchDialogProps) {
  const [name, setName] = useState("");
  const [chosenId, setChosenId] = useState(storedIdOf(scratch.id));
  const [chosenByProject, setChosenByProject] = useState<Record<string, EnvironmentIds>>({});
  const { things, pending } = useThings((id) => id === scratch.projectId);
  const children = useMemo(() => groupByParent(things), [things]);

  const editable = things.filter((thing) => thing.kind === "project").filter((each) => may("editor", each.workspaceId));
  const ownProject = editable.filter(({ id }) => id === scratch.projectId);
  // Other projects are offered once its own is gone.
  const projects = ownProject.length > 0 ? ownProject : editable;

  function placesIn(project: Project) {
    const top = { value: project.id, label: `Top of ${project.name}` };
    return [top, ...foldersUnder(project.id, children)].map((option) => ({ ...option, project }));
  }
  const places = projects.flatMap(placesIn);
  const place = places.find(({ value }) => value === chosenId) ?? places[0];

  const projectId = place?.project.id ?? scratch.projectId;
  const workspaceId = place?.project.workspaceId ?? scratch.workspaceId;
  const environments = useEnvironments(workspaceId, projectId);
  // Another project has other environments.
  const inUse = environments.inUse({
    workspaceEnvironmentId: workspaceId === scratch.workspaceId ? own.workspaceEnvironmentId : null,
    projectEnvironmentId: projectId === scratch.projectId ? own.projectEnvironmentId : null,
  });
  const selected = chosenByProject[projectId] ?? inUse;

  function save() {
    if (!place) return undefined;
    const folderId = place.value === projectId ? null : place.value;
    return saveScratch(scratch, { name: name.trim(), projectId, folderId, environments: selected });
  }

  return (
    <FormDialog
      title="Save the request"
      submitLabel="Save"
      disabled={!name.trim() || pending || !place}
      onSubmit={save}
    >
      <TextField label="Name" value={name} onChange={setName} />
      <SelectField
        label="Folder"
        hint="Your team will see the request. Credentials typed into it become secrets."
        value={place?.value ?? ""}
        options={places}
        onChange={setChosenId}
      />
      <SavedEnvironments
        environments={environments}
        value={selected}
        onChange={(ids) => setChosenByProject({ [projectId]: ids })}
      />
    </FormDialog>
  );
}

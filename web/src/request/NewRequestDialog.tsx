import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { navigate } from "wouter/use-browser-location";
import { createRequest } from "../api/things";
import type { EnvironmentIds } from "../api/types";
import { environmentsForNewRequest } from "../environments/current";
import { SavedEnvironments } from "../environments/SavedEnvironments";
import { useEnvironments } from "../environments/useEnvironments";
import { linkTo } from "../things/kinds";
import { FormDialog } from "../ui/dialogs";
import { ErrorNotice } from "../ui/feedback";
import { TextField } from "../ui/fields";
import { NEW_REQUEST_SETTINGS } from "./settings";

interface NewRequestDialogProps {
  workspaceId: string;
  projectId: string;
  folderId: string | null;
}

export function NewRequestDialog({ workspaceId, projectId, folderId }: NewRequestDialogProps) {
  const [name, setName] = useState("");
  const [chosen, setChosen] = useState<EnvironmentIds>();
  const environments = useEnvironments(workspaceId, projectId);
  const usual = useQuery({
    queryKey: ["newRequest", projectId],
    queryFn: () => environmentsForNewRequest(workspaceId, projectId),
    gcTime: 0,
  });
  const selected = chosen ?? usual.data;

  async function create() {
    const fields = { name: name.trim(), folderId, settings: NEW_REQUEST_SETTINGS, ...selected };
    navigate(linkTo(await createRequest(projectId, fields)));
  }

  return (
    <FormDialog title="New request" submitLabel="Create" disabled={!name.trim() || !selected} onSubmit={create}>
      <TextField label="Name" value={name} onChange={setName} />
      {selected && <SavedEnvironments environments={environments} value={selected} onChange={setChosen} />}
      <ErrorNotice error={usual.error} />
    </FormDialog>
  );
}

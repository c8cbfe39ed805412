import { useState } from "react";
import { navigate } from "wouter/use-browser-location";
import { createGateway } from "../api/gateways";
import type { EnvironmentIds, Project } from "../api/types";
import type { Slot } from "../environments/slots";
import { useEnvironments, type Environments } from "../environments/useEnvironments";
import { linkTo } from "../things/kinds";
import { FormDialog } from "../ui/dialogs";
import { TextField } from "../ui/fields";
import { RouteFields, URL_HINT, type Route } from "./RouteFields";

/** Those that the user works in. A protected one has to be chosen on purpose. */
function defaultEnvironments({ inUse, lists }: Environments): EnvironmentIds {
  function unlessProtected(slot: Slot) {
    const environment = lists[slot].find(({ id }) => id === inUse()[slot]);
    return environment && !environment.protected ? environment.id : null;
  }

  return {
    workspaceEnvironmentId: unlessProtected("workspaceEnvironmentId"),
    projectEnvironmentId: unlessProtected("projectEnvironmentId"),
  };
}

export function NewGatewayDialog({ project }: { project: Project }) {
  const environments = useEnvironments(project.workspaceId, project.id);
  const [name, setName] = useState("");
  const [url, setUrl] = useState("{{baseUrl}}");
  const [chosen, setChosen] = useState<Partial<Route>>({});
  const route: Route = { folderId: null, allow: "saved", ...defaultEnvironments(environments), ...chosen };

  async function create() {
    const gateway = await createGateway(project.id, { name: name.trim(), url: url.trim(), ...route });
    navigate(linkTo(gateway));
  }

  return (
    <FormDialog title="New gateway" submitLabel="Create" disabled={!name.trim() || !url.trim()} onSubmit={create}>
      <p className="soft">A base URL at which curl or an SDK uses this project's keys, without ever holding them.</p>
      <TextField label="Name" value={name} onChange={setName} />
      <TextField label="URL" hint={URL_HINT} className="mono" value={url} onChange={setUrl} />
      <RouteFields
        projectId={project.id}
        environments={environments}
        value={route}
        onChange={(part) => setChosen({ ...chosen, ...part })}
      />
    </FormDialog>
  );
}

import { useState } from "react";
import { navigate } from "wouter/use-browser-location";
import { queryClient } from "../api/cache";
import { createRequest, environmentsQuery, foldersQuery } from "../api/things";
import type { Project, RequestFields } from "../api/types";
import { placesToTypeAgain } from "../drafts/credentials";
import { dropDraft } from "../drafts/store";
import { may } from "../team/permissions";
import { linkTo } from "../things/kinds";
import { useThings } from "../things/useThings";
import { FormDialog } from "../ui/dialogs";
import { Notice } from "../ui/feedback";
import { SelectField, TextField } from "../ui/fields";
import { formatList } from "../ui/format";
import type { EditedRequest } from "./edited";

function contentOf(request: EditedRequest): RequestFields {
  return {
    description: request.description,
    method: request.method,
    url: request.url,
    path: request.path,
    query: request.query,
    headers: request.headers,
    body: request.body,
    messages: request.messages,
    auth: request.auth,
    captures: request.captures,
    assertions: request.assertions,
    scripts: request.scripts,
    clientCertificate: request.clientCertificate,
    settings: request.settings,
    operationId: request.operationId,
    deprecated: request.deprecated,
    examples: request.examples,
  };
}

/** The request's folder and environments, as far as `project` has them. */
async function placeIn(project: Project, request: EditedRequest): Promise<RequestFields> {
  const [folders, ofWorkspace, ofProject] = await Promise.all([
    queryClient.fetchQuery(foldersQuery(project.id)),
    queryClient.fetchQuery(environmentsQuery({ kind: "workspace", id: project.workspaceId })),
    queryClient.fetchQuery(environmentsQuery(project)),
  ]);
  const ifAmong = (things: { id: string }[], id: string | null) => (things.some((each) => each.id === id) ? id : null);

  return {
    folderId: ifAmong(folders, request.folderId),
    workspaceEnvironmentId: ifAmong(ofWorkspace, request.workspaceEnvironmentId),
    projectEnvironmentId: ifAmong(ofProject, request.projectEnvironmentId),
  };
}

/** Makes a new request of one that was deleted, with its unsaved edits. */
export function SaveAsNewDialog({ request }: { request: EditedRequest }) {
  const [name, setName] = useState(request.name);
  const [projectId, setProjectId] = useState(request.projectId);
  const projects = useThings(() => false)
    .things.filter((thing) => thing.kind === "project")
    .filter(({ workspaceId }) => may("editor", workspaceId));
  const project = projects.find(({ id }) => id === projectId) ?? projects[0];
  const content = contentOf(request);
  // Examples are never sent, and have no field to type in.
  const missing = placesToTypeAgain({ ...content, examples: [] });

  async function save(target: Project) {
    const created = await createRequest(target.id, { ...content, ...(await placeIn(target, request)), name });
    navigate(linkTo(created), { replace: true });
    dropDraft(request.id);
  }

  return (
    <FormDialog
      title="Save as a new request"
      submitLabel="Save"
      disabled={!name || !project || missing.length > 0}
      onSubmit={() => project && save(project)}
    >
      <TextField label="Name" value={name} onChange={setName} />
      <SelectField
        label="Project"
        hint="The deleted request's own variables and secrets stay with it in the bin."
        value={project?.id ?? ""}
        options={projects.map((each) => ({ value: each.id, label: each.name }))}
        onChange={setProjectId}
      />
      {missing.length > 0 && <Notice tone="warn">First type these credentials again: {formatList(missing)}.</Notice>}
    </FormDialog>
  );
}

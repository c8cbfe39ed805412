import { useEffect, useRef, useState } from "react";
import { navigate } from "wouter/use-browser-location";
import { linkTo } from "../things/kinds";
import { FormDialog, openDialog } from "../ui/dialogs";
import { ErrorNotice, Notice } from "../ui/feedback";
import { CheckField, optionsOf, SelectField, TextField } from "../ui/fields";
import { namedAmong, type Batch, type Outcome } from "./batch";
import { addressIn, holdsRequests } from "./contents";
import { likelyDestination, useDestinations, type OpenedFrom } from "./destinations";
import type { Dropped } from "./dropped";
import { importInto, importIntoNew } from "./importInto";
import { ImportReport } from "./ImportReport";
import { openImport } from "./openImport";
import { selectImportedEnvironments } from "./selectEnvironments";
import { SourceFields, type SourceWords } from "./SourceFields";
import { pickedByDrop } from "./sources";
import { UpdateOffer } from "./UpdateOffer";
import { useSources } from "./useSources";

const words: SourceWords = {
  ways: { files: "Files", url: "A URL", text: "cURL or text" },
  formats: "Postman, OpenAPI, Swagger, Bruno, Insomnia, HAR, .http, .env or hushpost",
  textLabel: "Text to import",
  textPlaceholder: "curl https://api.example.com/orders \\\n  -H 'Accept: application/json'",
};

const destinationHints = {
  project: "A collection becomes a folder in it, and an environment becomes one of the project's.",
  workspace: "A collection becomes a new project, and an environment is shared by the whole workspace.",
  both: "A collection becomes a new project.",
};

function showWhatWasMade({ successes }: Outcome) {
  const { projectId, environmentIds = [], requests } = successes[0]?.imported ?? {};
  const [environmentId] = environmentIds;
  const madeOnlyEnvironments = requests === 0 || !projectId;

  if (environmentId && madeOnlyEnvironments) {
    navigate(linkTo({ kind: "environment", id: environmentId }));
  } else if (projectId) {
    navigate(linkTo({ kind: "project", id: projectId }));
  }
}

export interface ImportProps extends OpenedFrom {
  dropped?: Dropped[];
}

export function ImportDialog({ dropped, ...openedFrom }: ImportProps) {
  const { destinations, pending, error } = useDestinations();
  const picking = useSources({ dropped: dropped?.map(pickedByDrop), takesSeveral: true });
  const { sources, given, change } = picking;
  const [chosen, setChosen] = useState<string>();
  const [environmentsInto, setEnvironmentsInto] = useState<Batch["environmentsInto"]>("projects");
  const [workspaceName, setWorkspaceName] = useState("My workspace");
  const [name, setName] = useState("");

  const destination =
    destinations.find(({ value }) => value === chosen) ?? likelyDestination(destinations, sources, openedFrom);
  const target = destination?.thing;
  const collections = sources.filter(holdsRequests);
  const hasEnvironments = sources.some(({ kind }) => kind === "environment");
  const asksAboutEnvironments = target?.kind !== "project" && collections.length > 0 && hasEnvironments;
  const asksForName = sources.length === 0 || namedAmong(sources) !== undefined;
  const asksForWorkspaceName = !target && (!pending || chosen === destination?.value);

  const hasSources = sources.length > 0 && !picking.isReading;
  const hasDestination = !pending && (target !== undefined || workspaceName.trim() !== "");

  // Closing the dialog, in any way, cancels the import.
  const underWay = useRef<AbortController>(undefined);
  useEffect(() => () => underWay.current?.abort(), []);

  async function submit() {
    underWay.current = new AbortController();
    const { signal } = underWay.current;

    // The new workspace is among the destinations for a while, and must not become the choice.
    if (!target) setChosen(destination?.value);

    const batch = { sources, environmentsInto, name: name.trim() || undefined, signal };
    const importing = target ? importInto(target, batch) : importIntoNew(workspaceName.trim(), batch);
    const { into, ...outcome } = await importing;

    const imports = outcome.successes.map(({ imported }) => imported);
    const selected = await selectImportedEnvironments(into.workspaceId, imports);

    showWhatWasMade(outcome);
    openDialog(
      <ImportReport
        outcome={outcome}
        into={into}
        selected={selected}
        onImportAnother={() => openImport({ into: into.id })}
      />,
    );
  }

  return (
    <FormDialog title="Import" submitLabel="Import" disabled={!hasSources || !hasDestination} onSubmit={submit}>
      <SourceFields sources={picking} words={words}>
        {given.way === "text" && addressIn(given.text) && (
          <CheckField
            label="Fetch the spec or collection at this address"
            hint="Without the tick, it is imported as one GET request."
            value={!given.urlIsRequest}
            onChange={(fetches) => change({ urlIsRequest: !fetches })}
          />
        )}
        {sources.some(({ hasDotenv }) => hasDotenv) && (
          <Notice tone="info">
            <p>
              The folder's <code>.env</code> is sent too. The values that the collection uses become secrets, which your
              team can use but not read. The others are not kept.
            </p>
          </Notice>
        )}
        {collections.map((source, index) => (
          <UpdateOffer key={index} source={source} destination={destination} destinations={destinations} />
        ))}
      </SourceFields>
      <SelectField
        label="Into"
        hint={destinationHints[asksAboutEnvironments ? "both" : (target?.kind ?? "workspace")]}
        value={destination?.value ?? ""}
        options={destinations}
        onChange={setChosen}
      />
      {asksForWorkspaceName && <TextField label="Workspace name" value={workspaceName} onChange={setWorkspaceName} />}
      {asksAboutEnvironments && (
        <SelectField
          label="Environments go to"
          hint="Only a project's environment wins over its collection's variables."
          value={environmentsInto}
          options={optionsOf({
            projects: collections.length > 1 ? "Each new project" : "The new project",
            workspace: "The whole workspace",
          })}
          onChange={setEnvironmentsInto}
        />
      )}
      {asksForName && (
        <TextField label="Name" placeholder="Optional. The file may give one." value={name} onChange={setName} />
      )}
      <ErrorNotice error={error} />
    </FormDialog>
  );
}

import { useEffect, useRef, useState } from "react";
import { navigate } from "wouter/use-browser-location";
import { linkTo } from "../things/kinds";
import { FormDialog, openDialog } from "../ui/dialogs";
import { ErrorNotice, Notice } from "../ui/feedback";
import { CheckField, Field, optionsOf, Select, TextInput } from "../ui/fields";
import { namedAmong, type Batch, type Outcome } from "./batch";
import { addressIn, holdsRequests } from "./contents";
import { importInto, importIntoNew, likelyDestination, useDestinations, type Wish } from "./destinations";
import type { Dropped } from "./dropped";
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

const outcomes = {
  project: "A collection becomes a folder in it, and an environment becomes one of the project's.",
  workspace: "A collection becomes a new project, and an environment is shared by the whole workspace.",
  both: "A collection becomes a new project.",
};

function showWhatWasMade({ successes }: Outcome) {
  const { projectId, environmentIds = [], requests } = successes[0]?.imported ?? {};
  const [environmentId] = environmentIds;
  if (environmentId && (requests === 0 || !projectId)) navigate(linkTo({ kind: "environment", id: environmentId }));
  else if (projectId) navigate(linkTo({ kind: "project", id: projectId }));
}

export interface ImportProps extends Wish {
  dropped?: Dropped[];
}

export function ImportDialog({ dropped, ...wish }: ImportProps) {
  const { destinations, pending, error } = useDestinations();
  const picking = useSources({ dropped: dropped?.map(pickedByDrop), takesSeveral: true });
  const { sources, given, change } = picking;
  const [chosen, setChosen] = useState<string>();
  const [environmentsInto, setEnvironmentsInto] = useState<Batch["environmentsInto"]>("projects");
  const [workspaceName, setWorkspaceName] = useState("My workspace");
  const [name, setName] = useState("");

  const destination =
    destinations.find(({ value }) => value === chosen) ?? likelyDestination(destinations, sources, wish);
  const target = destination?.thing;
  const collections = sources.filter(holdsRequests);
  const hasEnvironments = sources.some(({ kind }) => kind === "environment");
  const asksAboutEnvironments = target?.kind !== "project" && collections.length > 0 && hasEnvironments;
  const named = namedAmong(sources);

  // Closing the dialog, in any way, cancels the import.
  const underWay = useRef<AbortController>(undefined);
  useEffect(() => () => underWay.current?.abort(), []);

  async function submit() {
    underWay.current = new AbortController();
    const { signal } = underWay.current;

    // The new workspace is among the destinations for a while, and must not become the choice.
    if (!target) setChosen(destination?.value);

    const batch = { sources, environmentsInto, name: name.trim() || undefined, signal };
    const { into, ...outcome } = await (target
      ? importInto(target, batch)
      : importIntoNew(workspaceName.trim(), batch));

    const imports = outcome.successes.map(({ imported }) => imported);
    const selected = await selectImportedEnvironments(into.workspaceId, imports);

    showWhatWasMade(outcome);
    openDialog(
      <ImportReport outcome={outcome} into={into} selected={selected} another={() => openImport({ into: into.id })} />,
    );
  }

  return (
    <FormDialog
      title="Import"
      submitLabel="Import"
      disabled={sources.length === 0 || picking.isReading || pending || !(target || workspaceName.trim())}
      onSubmit={submit}
    >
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
      <Field label="Into" hint={outcomes[asksAboutEnvironments ? "both" : (target?.kind ?? "workspace")]}>
        <Select label="Into" value={destination?.value ?? ""} options={destinations} onChange={setChosen} />
      </Field>
      {!target && (!pending || chosen === destination?.value) && (
        <Field label="Workspace name">
          <TextInput label="Workspace name" value={workspaceName} onChange={setWorkspaceName} />
        </Field>
      )}
      {asksAboutEnvironments && (
        <Field label="Environments go to" hint="Only a project's environment wins over its collection's variables.">
          <Select
            label="Environments go to"
            value={environmentsInto}
            options={optionsOf({
              projects: collections.length > 1 ? "Each new project" : "The new project",
              workspace: "The whole workspace",
            })}
            onChange={setEnvironmentsInto}
          />
        </Field>
      )}
      {(named || sources.length === 0) && (
        <Field label="Name">
          <TextInput label="Name" placeholder="Optional. The file may give one." value={name} onChange={setName} />
        </Field>
      )}
      <ErrorNotice error={error} />
    </FormDialog>
  );
}

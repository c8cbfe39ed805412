import "./transfer.css";

import clsx from "clsx";
import { FileText, Import } from "lucide-react";
import { useState } from "react";
import { navigate } from "wouter/use-browser-location";
import { linkTo } from "../things/kinds";
import { usePlace } from "../things/place";
import { Button } from "../ui/Button";
import { FormDialog, openDialog } from "../ui/dialogs";
import { ErrorNotice } from "../ui/feedback";
import { Field, optionsOf, Segmented, Select, TextArea, TextInput } from "../ui/fields";
import { FileButton } from "../ui/FileButton";
import { formatSize } from "../ui/format";
import type { Action } from "../ui/Menu";
import { importInto, importIntoNew, useDestinations } from "./destinations";
import { ImportReport } from "./ImportReport";
import { useFileDrop } from "./useFileDrop";

const MOST_BYTES = 64 * 1024 ** 2;
const sources = optionsOf({ file: "A file", text: "cURL or text" });
const outcomes = {
  workspace: "A collection becomes a new project, and an environment is shared by the whole workspace.",
  project: "A collection becomes a folder in it, and an environment becomes one of the project's.",
};

function FileChoice({ file, held, onFile }: { file?: File; held: boolean; onFile: (file: File) => void }) {
  return (
    <div className={clsx("stack tight drop-zone", { held })}>
      {file ? (
        <p className="row">
          <FileText className="soft" />
          <strong className="truncate">{file.name}</strong>
          <span className="soft small nowrap">{formatSize(file.size)}</span>
        </p>
      ) : (
        <>
          <strong>Drop a file here</strong>
          <p className="soft small">Postman, OpenAPI, Swagger, Insomnia, HAR, .http, .env or a hushpost export</p>
        </>
      )}
      <FileButton onFile={onFile}>{file ? "Choose another" : "Choose a file"}</FileButton>
    </div>
  );
}

interface ImportProps {
  /** The id of a workspace or a project. */
  into?: string;
  file?: File;
}

function ImportDialog({ into, file: dropped }: ImportProps) {
  const { destinations, pending, error } = useDestinations();
  const [source, setSource] = useState<"file" | "text">("file");
  const [file, setFile] = useState(dropped);
  const [text, setText] = useState("");
  const [chosen, setChosen] = useState(into);
  const [workspaceName, setWorkspaceName] = useState("My workspace");
  const [name, setName] = useState("");
  const held = useFileDrop((another) => {
    setFile(another);
    setSource("file");
  });
  const destination = destinations.find(({ value }) => value === chosen) ?? destinations[0];
  const target = destination?.thing;
  const content = source === "file" ? file : text.trim() && new Blob([text]);

  async function submit() {
    if (!content) return;
    if (content.size > MOST_BYTES) throw new Error(`An import can be ${formatSize(MOST_BYTES)} at most.`);
    // The new workspace is among the destinations for a while, and must not become the choice.
    setChosen(destination?.value);
    const given = name.trim() || undefined;
    const imported = await (target
      ? importInto(target, content, given)
      : importIntoNew(workspaceName.trim(), content, given));
    const { projectId, environmentIds, requests } = imported;
    const [environmentId] = environmentIds;
    if (environmentId && (requests === 0 || !projectId)) navigate(linkTo({ kind: "environment", id: environmentId }));
    else if (projectId) navigate(linkTo({ kind: "project", id: projectId }));
    openDialog(<ImportReport imported={imported} another={() => openImport({ into: projectId ?? target?.id })} />);
  }

  return (
    <FormDialog
      title="Import"
      submitLabel="Import"
      disabled={!content || pending || !(target || workspaceName.trim())}
      onSubmit={submit}
    >
      <div className="stack tight">
        <div>
          <Segmented label="Source" value={source} options={sources} onChange={setSource} />
        </div>
        {source === "file" ? (
          <FileChoice file={file} held={held} onFile={setFile} />
        ) : (
          <TextArea
            label="Text to import"
            className="mono import-text"
            spellCheck={false}
            placeholder={"curl https://api.example.com/orders \\\n  -H 'Accept: application/json'"}
            value={text}
            onChange={setText}
          />
        )}
      </div>
      <Field label="Into" hint={outcomes[target?.kind ?? "workspace"]}>
        <Select label="Into" value={destination?.value ?? ""} options={destinations} onChange={setChosen} />
      </Field>
      {!target && (!pending || chosen === destination?.value) && (
        <Field label="Workspace name">
          <TextInput label="Workspace name" value={workspaceName} onChange={setWorkspaceName} />
        </Field>
      )}
      <Field label="Name">
        <TextInput label="Name" placeholder="Optional. The file may give one." value={name} onChange={setName} />
      </Field>
      <ErrorNotice error={error} />
    </FormDialog>
  );
}

/** Unless told where, it starts at the workspace of the page. */
export function openImport({ into = usePlace.getState().thing?.workspaceId, file }: ImportProps = {}) {
  openDialog(<ImportDialog into={into} file={file} />);
}

export const importAction = (into?: string): Action => ({
  label: "Import",
  icon: Import,
  run: () => openImport({ into }),
});

export function ImportButton({ into }: { into?: string }) {
  return (
    <Button icon={Import} onClick={() => openImport({ into })}>
      Import
    </Button>
  );
}

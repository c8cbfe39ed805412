import { FileSpreadsheet, X } from "lucide-react";
import { useState } from "react";
import { navigate } from "wouter/use-browser-location";
import { startRun } from "../api/runs";
import type { Folder, Project } from "../api/types";
import { slotLabels, slots, type Slot } from "../environments/current";
import { useEnvironments } from "../environments/useEnvironments";
import { useAsked } from "../libraries/asked";
import { hasDrafts } from "../things/drafts";
import { IconButton } from "../ui/Button";
import { FormDialog } from "../ui/dialogs";
import { Notice } from "../ui/feedback";
import { CheckField, Field, NumberInput, Select } from "../ui/fields";
import { FileButton } from "../ui/FileButton";
import { formatList, formatSize } from "../ui/format";

const OWN = "own";
const NONE = "none";

/** `File.text` would put a stand-in for each byte that it cannot read, and the run would send that. */
async function textOf(file: File) {
  const bytes = await file.arrayBuffer();
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch (cause) {
    throw new Error("The data file is not UTF-8 text. Save it as UTF-8.", { cause });
  }
}

export function RunDialog({ target }: { target: Project | Folder }) {
  const { projectId } = target;
  const environments = useEnvironments(target.workspaceId, projectId);
  const asked = useAsked(projectId);
  const [chosen, setChosen] = useState(environments.switched);
  const [iterations, setIterations] = useState(0);
  const [data, setData] = useState<File>();
  const [bail, setBail] = useState(false);
  const [confirm, setConfirm] = useState(false);

  // Where each request uses its own environment, any of them may come up.
  const guarded = slots
    .flatMap((slot) => environments.lists[slot].filter(({ id }) => chosen[slot] === undefined || chosen[slot] === id))
    .filter((each) => each.protected)
    .map(({ name }) => name);

  const choose = (slot: Slot, value: string) =>
    setChosen({ ...chosen, [slot]: value === OWN ? undefined : value === NONE ? null : value });

  async function start() {
    const run = await startRun(projectId, {
      ...chosen,
      ...asked,
      folderId: target.kind === "folder" ? target.id : undefined,
      iterations: iterations || undefined,
      dataText: data && (await textOf(data)),
      bail,
      confirm: confirm && guarded.length > 0,
    });
    navigate(`/runs/${run.id}`);
  }

  return (
    <FormDialog title={`Run “${target.name}”`} submitLabel="Run" onSubmit={start}>
      <div className="columns">
        {slots.map((slot) => (
          <Field key={slot} label={slotLabels[slot]}>
            <Select
              label={slotLabels[slot]}
              value={chosen[slot] === undefined ? OWN : (chosen[slot] ?? NONE)}
              options={[
                { value: OWN, label: "Each request's own" },
                ...environments.lists[slot].map(({ id, name }) => ({ value: id, label: name })),
                { value: NONE, label: "No environment" },
              ]}
              onChange={(value) => choose(slot, value)}
            />
          </Field>
        ))}
      </div>
      <Field
        label="Data"
        hint="CSV or JSON. Each row is one iteration, and its values are overrides that are never stored."
      >
        <div className="row">
          <FileButton icon={FileSpreadsheet} accept=".csv,.json,.txt" onFile={setData}>
            {data ? "Choose another" : "Choose a file"}
          </FileButton>
          {data && (
            <>
              <span className="truncate">{data.name}</span>
              <span className="soft small nowrap">{formatSize(data.size)}</span>
              <IconButton icon={X} label="Run without data" onClick={() => setData(undefined)} />
            </>
          )}
        </div>
      </Field>
      <Field label="Iterations">
        <NumberInput
          label="Iterations"
          placeholder={data ? "One for each row" : "1"}
          value={iterations}
          onChange={setIterations}
        />
      </Field>
      <CheckField label="Stop at the first failure" value={bail} onChange={setBail} />
      {guarded.length > 0 && (
        <CheckField
          label={`Allow writes under ${formatList(guarded)}`}
          hint="Under a protected environment, any method but GET, HEAD and OPTIONS is blocked without this."
          value={confirm}
          onChange={setConfirm}
        />
      )}
      {(asked.releaseId || asked.tags.length > 0) && (
        <Notice tone="plain">It uses the tags and the release that you chose beside Send.</Notice>
      )}
      {hasDrafts() && <Notice tone="warn">A run sends what is saved, and you have unsaved edits.</Notice>}
    </FormDialog>
  );
}

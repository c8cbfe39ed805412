import { useState } from "react";
import { navigate } from "wouter/use-browser-location";
import { startRun } from "../api/runs";
import type { EnvironmentIds, Folder, Project } from "../api/types";
import { useSendFrom, viaLabels } from "../connector/via";
import { hasEditsToSaved } from "../drafts/store";
import { DeletedChoiceNotices } from "../environments/DeletedChoiceNotices";
import { useDeletedProjectChoices } from "../environments/deletedChoices";
import { slots } from "../environments/slots";
import { useEnvironments } from "../environments/useEnvironments";
import { useAsked } from "../libraries/asked";
import { useOwnLimits } from "../limits/own";
import { FormDialog } from "../ui/dialogs";
import { ErrorNotice, Notice } from "../ui/feedback";
import { CheckField, NumberField, optionsOf, SelectField } from "../ui/fields";
import { count, formatList } from "../ui/format";
import { attempt } from "../ui/toasts";
import { keepOwnData } from "./ownData";
import { DataField, RunEnvironments } from "./RunFields";
import { useRequestsLeftWithout, type LeftWithout } from "./useRequestsLeftWithout";

/** `File.text` would put a stand-in for each byte that it cannot read, and the run would send that. */
async function textOf(file: File) {
  const bytes = await file.arrayBuffer();
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch (cause) {
    throw new Error("The data file is not UTF-8 text. Save it as UTF-8.", { cause });
  }
}

const NAMES_SHOWN = 8;

function LeftWithoutNotice({ requests, unchecked }: LeftWithout) {
  const names = requests.slice(0, NAMES_SHOWN).map(({ name }) => `“${name}”`);
  const unnamed = requests.length > NAMES_SHOWN ? [`${requests.length - NAMES_SHOWN} more`] : [];
  return (
    <Notice tone="bad" title="Environment deleted">
      {names.length > 0 && <p>It was selected by {formatList([...names, ...unnamed])}.</p>}
      {unchecked > 0 && <p>{count(unchecked, "request")} with no environment may have selected it.</p>}
      <p>Without it, values may come from elsewhere. You can choose another above.</p>
    </Notice>
  );
}

export function RunDialog({ target }: { target: Project | Folder }) {
  const { projectId } = target;
  const environments = useEnvironments(target.workspaceId, projectId);
  const asked = useAsked(projectId);
  const limits = useOwnLimits(target.workspaceId);
  const sendFrom = useSendFrom(target);
  const [via, setVia] = useState(sendFrom.via);
  const [picked, setPicked] = useState<Partial<EnvironmentIds>>({});
  const chosen = { ...environments.switched, ...picked };
  const [iterations, setIterations] = useState(0);
  const [data, setData] = useState<File>();
  const [bail, setBail] = useState(false);
  const [confirm, setConfirm] = useState(false);
  /** What was deleted when the user agreed to run without it. Anything that is deleted later needs a new tick. */
  const [accepted, setAccepted] = useState("");

  const deletedChoices = useDeletedProjectChoices(projectId, environments).filter(({ field }) => !(field in picked));
  const ownSlots = slots.filter((slot) => chosen[slot] === undefined);
  const leftWithout = useRequestsLeftWithout(target, ownSlots);
  const { requests = [], unchecked = 0 } = leftWithout.data ?? {};
  const anyLeftWithout = requests.length + unchecked > 0;
  const isInDoubt = deletedChoices.length > 0 || anyLeftWithout || leftWithout.isError;
  const doubts = JSON.stringify([deletedChoices.map(({ field }) => field), requests.map(({ id }) => id), unchecked]);
  const mayStart = !leftWithout.isPending && (!isInDoubt || accepted === doubts);

  // Where each request uses its own environment, any of them may come up.
  const protectedNames = slots
    .flatMap((slot) => environments.lists[slot].filter(({ id }) => chosen[slot] === undefined || chosen[slot] === id))
    .filter((each) => each.protected)
    .map(({ name }) => name);

  async function start() {
    const dataText = data && (await textOf(data));
    const run = await startRun(projectId, {
      ...chosen,
      ...asked,
      via,
      folderId: target.kind === "folder" ? target.id : undefined,
      iterations: iterations || undefined,
      dataText,
      bail,
      confirm: confirm && protectedNames.length > 0,
    });
    if (dataText) attempt(keepOwnData(run, dataText));
    navigate(`/runs/${run.id}`);
  }

  return (
    <FormDialog title={`Run “${target.name}”`} submitLabel="Run" disabled={!mayStart} onSubmit={start}>
      <RunEnvironments
        environments={environments}
        chosen={chosen}
        onChange={(part) => setPicked({ ...picked, ...part })}
      />
      {sendFrom.mayChoose && (
        <SelectField
          label="Send from"
          hint={via === "me" && "Keep hushpost connect running until the run ends."}
          value={via}
          options={optionsOf(viaLabels)}
          onChange={setVia}
        />
      )}
      {!limits && <DataField file={data} onChange={setData} />}
      <NumberField
        label="Iterations"
        placeholder={data ? "One for each row" : "1"}
        value={iterations}
        onChange={setIterations}
      />
      <CheckField label="Stop at the first failure" value={bail} onChange={setBail} />
      {protectedNames.length > 0 && (
        <CheckField
          label={`Allow writes under ${formatList(protectedNames)}`}
          hint="Under a protected environment, any method but GET, HEAD and OPTIONS is blocked without this."
          value={confirm}
          onChange={setConfirm}
        />
      )}
      <DeletedChoiceNotices choices={deletedChoices} />
      {anyLeftWithout && <LeftWithoutNotice requests={requests} unchecked={unchecked} />}
      <ErrorNotice title="The requests could not be checked for deleted environments" error={leftWithout.error} />
      {isInDoubt && (
        <CheckField
          label="Run anyway"
          value={accepted === doubts}
          onChange={(ticked) => setAccepted(ticked ? doubts : "")}
        />
      )}
      {(asked.releaseId || asked.tags.length > 0) && (
        <Notice tone="plain">It uses the tags and the release that you chose beside Send.</Notice>
      )}
      {limits?.approval && (
        <Notice tone="plain">A run cannot be approved, so each request that needs an approval is blocked.</Notice>
      )}
      {hasEditsToSaved() && <Notice tone="warn">A run sends what is saved, and you have unsaved edits.</Notice>}
    </FormDialog>
  );
}

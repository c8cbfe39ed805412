import { useQuery } from "@tanstack/react-query";
import { useMemo, useState } from "react";
import { hasStatus } from "../api/client";
import type { Execution, Override, Preview, RequestView } from "../api/types";
import { ProtectedBadge } from "../approvals/ProtectedBadge";
import { comparableHeaders, withLineEnd } from "../compare/parts";
import { DiffView } from "../diff/DiffView";
import { useDrafts } from "../drafts/store";
import { RequestLine } from "../environments/protected";
import { declaredInputs } from "../inputs/declared";
import { givenOf } from "../inputs/given";
import { useIsLimited } from "../limits/own";
import { Problems } from "../preview/Problems";
import { WarningNotices } from "../preview/WarningNotices";
import { WireRequest } from "../preview/WireRequest";
import { countProblems, isApprovalRequired, needsApproval } from "../request/approval";
import { requestText } from "../request/requestText";
import { SentUnder } from "../response/SentUnder";
import { useOwnRow } from "../runs/ownData";
import { FormDialog } from "../ui/dialogs";
import { ErrorNotice, Loading, Notice } from "../ui/feedback";
import { Field, SecretInput, TextInput } from "../ui/fields";
import { lazyPart } from "../ui/lazy";
import { MASK } from "../ui/MaskedText";
import { ReadOnly } from "../ui/readOnly";
import { caveatsOf } from "./caveats";
import type { SourceProps } from "./ExecutionSource";
import { repeatQuery, type Repeat } from "./repeat";
import { useSendAgain } from "./useSendAgain";

const InputsForm = lazyPart(() => import("../inputs/InputsForm"), "InputsForm");

const TITLE = "Send again";

const SAVED = "This sends the saved request as it is now, with today's values.";
const RECORDED = "This sends the recorded text as a private scratch request, with inherited auth.";

function useOverrides(execution: Execution, { request, edits }: Repeat) {
  const ownCells = useOwnRow(execution)?.cells ?? [];
  // In recorded text no name is filled in.
  const mayOverride = !useIsLimited(request.workspaceId) && !edits;

  return useState<Override[]>(() =>
    (mayOverride ? execution.overrides : []).map((name) => ({
      name,
      value: ownCells.find((cell) => cell.name === name)?.value ?? "",
      secret: execution.variables.some((used) => used.name === name && used.secret),
    })),
  );
}

function useInputs({ request, inputs }: Repeat) {
  const [typed, setTyped] = useState(inputs.typed);
  const declared = useMemo(() => declaredInputs(request), [request]);
  const given = useMemo(() => givenOf(declared, typed), [declared, typed]);

  const onChange = (label: string, texts: string[] | undefined) => setTyped((all) => ({ ...all, [label]: texts }));
  return { declared, typed, given, onChange };
}

function OverrideFields({ overrides, onChange }: { overrides: Override[]; onChange: (next: Override[]) => void }) {
  if (overrides.length === 0) return null;
  return (
    <div className="stack tight" role="group" aria-label="Overrides">
      <p>History never keeps the value of an override. Give each again, or leave it empty for the usual value.</p>
      {overrides.map((override, index) => {
        const Input = override.secret ? SecretInput : TextInput;
        return (
          <Field key={override.name} label={override.name}>
            <Input
              label={override.name}
              value={override.value}
              onChange={(value: string) => onChange(overrides.with(index, { ...override, value }))}
            />
          </Field>
        );
      })}
    </div>
  );
}

const comparableText = (request: RequestView) =>
  requestText({ ...request, headers: comparableHeaders(request.headers) });

function ThenAndNow({ execution, preview }: { execution: Execution; preview: Preview }) {
  const before = comparableText(execution.request);
  const after = comparableText(preview.request);

  if (before !== after) {
    return (
      <>
        <RequestLine request={preview.request} />
        <DiffView before={withLineEnd(before)} after={withLineEnd(after)} beforeLabel="Then" afterLabel="Now" />
      </>
    );
  }
  return (
    <div className="stack tight">
      <WireRequest request={preview.request} />
      <p className="soft small">It reads the same as then.{after.includes(MASK) && " What is masked may differ."}</p>
    </div>
  );
}

function Obstacles({ preview }: { preview: Preview }) {
  const errors = preview.errors.filter((error) => !isApprovalRequired(error));
  return (
    // The fixes belong to the request's own page.
    <ReadOnly value>
      <Problems preview={{ unresolved: preview.unresolved, errors }} />
      <WarningNotices warnings={preview.warnings} />
    </ReadOnly>
  );
}

function RepeatForm({ execution, repeat }: { execution: Execution; repeat: Repeat }) {
  const [overrides, setOverrides] = useOverrides(execution, repeat);
  const given = useMemo(() => overrides.filter(({ value }) => value !== ""), [overrides]);
  const form = useInputs(repeat);
  const again = useSendAgain(execution, repeat, {
    overrides: given,
    typedInputs: form.typed,
    inputs: form.given.inputs,
  });
  const { preview, error } = again;
  const hasUnsavedEdits = useDrafts((drafts) => drafts[repeat.request.id] !== undefined) && !repeat.edits;

  const caveats = caveatsOf(execution, repeat, again.via);
  if (hasUnsavedEdits) caveats.push("Your unsaved edits to the request are not sent.");

  const isFaultless = preview && countProblems(preview) === 0 && !form.given.bodyProblem;
  const isSendable = isFaultless && again.isPreviewCurrent && !again.isBusy;
  const errorTitle = hasStatus(error, 404)
    ? "Its request, environment or release is no longer there"
    : "It cannot be sent again";

  return (
    <FormDialog
      wide
      title={TITLE}
      submitLabel={needsApproval(preview) && !again.isApproved ? "Ask for approval" : "Send"}
      disabled={!isSendable}
      onSubmit={again.send}
    >
      <div>
        <p className="row wrap">
          <strong>
            <SentUnder execution={{ ...execution, via: again.via }} environments={again.environments} />
          </strong>
          {again.protectedNames.length > 0 && <ProtectedBadge />}
        </p>
        <p className="soft">{repeat.edits ? RECORDED : SAVED}</p>
      </div>
      {caveats.length > 0 && (
        <Notice tone="warn">
          {caveats.map((caveat, index) => (
            <p key={index}>{caveat}</p>
          ))}
        </Notice>
      )}
      <OverrideFields overrides={overrides} onChange={setOverrides} />
      {form.declared.length > 0 && <InputsForm {...form} errors={preview?.errors ?? []} />}
      {!preview && !error && <Loading />}
      {preview && <ThenAndNow execution={execution} preview={preview} />}
      {preview && <Obstacles preview={preview} />}
      {again.isBusy && <Notice tone="warn">This request is being sent. Wait for that to end, or cancel it.</Notice>}
      <ErrorNotice title={errorTitle} error={error} />
    </FormDialog>
  );
}

export function SendAgainDialog({ execution, source }: SourceProps) {
  const { data, error } = useQuery(repeatQuery(execution, source));
  if (data) return <RepeatForm execution={execution} repeat={data} />;

  return (
    <FormDialog wide disabled title={TITLE} submitLabel="Send" onSubmit={() => {}}>
      {error ? <ErrorNotice error={error} /> : <Loading />}
    </FormDialog>
  );
}

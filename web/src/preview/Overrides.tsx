import { Pencil, Plus, X } from "lucide-react";
import { useState } from "react";
import type { Override, Warning } from "../api/types";
import { setOverride } from "../request/sending";
import { Button, IconButton } from "../ui/Button";
import { FormDialog, openDialog } from "../ui/dialogs";
import { Badge, Notice } from "../ui/feedback";
import { CheckField, Field, TextInput } from "../ui/fields";
import { formatSize } from "../ui/format";
import { EmptySecret, MASK, Value } from "../ui/MaskedText";
import { Section } from "../ui/Section";
import { isVariableName, NAME_RULE } from "../variables/nameRule";
import { ValueField } from "../variables/ValueField";

export const UNUSED_OVERRIDE = "unused_override";

const LARGEST_VALUE_BYTES = 1024 ** 2;

/** The server first sees an override in a preview, and would refuse the whole preview for it. */
function problemWith({ name, value }: Override) {
  if (name !== "" && !isVariableName(name)) return NAME_RULE;
  if (new Blob([value]).size > LARGEST_VALUE_BYTES) return `A value has at most ${formatSize(LARGEST_VALUE_BYTES)}.`;
  return undefined;
}

function OverrideDialog({ requestId, initial }: { requestId: string; initial: Override }) {
  const [override, setFields] = useState(initial);
  const change = (part: Partial<Override>) => setFields({ ...override, ...part });
  const problem = problemWith(override);
  return (
    <FormDialog
      title="Override once"
      submitLabel="Override"
      disabled={!override.name || problem !== undefined}
      onSubmit={() => setOverride(requestId, initial.name, override)}
    >
      <Field label="Name">
        <TextInput label="Name" className="mono" value={override.name} onChange={(name) => change({ name })} />
      </Field>
      <ValueField
        autoFocus={initial.name !== ""}
        value={override.value}
        secret={override.secret ?? false}
        hint="It wins over every definition for the next send, and is never saved."
        onChange={(value) => change({ value })}
      />
      <CheckField
        label="Secret"
        hint="Masked in the preview and the response."
        value={override.secret ?? false}
        onChange={(secret) => change({ secret })}
      />
      {problem && (
        <Notice alert tone="bad">
          {problem}
        </Notice>
      )}
    </FormDialog>
  );
}

export function editOverride(requestId: string, initial: Partial<Override>) {
  openDialog(<OverrideDialog requestId={requestId} initial={{ name: "", value: "", secret: false, ...initial }} />);
}

function OverrideValue({ override }: { override: Override }) {
  if (!override.secret) return <Value text={override.value} />;
  return override.value === "" ? <EmptySecret /> : <Value text={MASK} />;
}

interface OverridesProps {
  requestId: string;
  overrides: Override[];
  /** The preview's. One about an override is shown in that override's row. */
  warnings: Warning[];
}

export function Overrides({ requestId, overrides, warnings }: OverridesProps) {
  const unused = warnings.filter(({ code }) => code === UNUSED_OVERRIDE).flatMap(({ names }) => names);
  return (
    <Section
      title="Overrides"
      hint="For the next send only. Never saved."
      action={
        <Button small variant="ghost" icon={Plus} onClick={() => editOverride(requestId, {})}>
          Add override
        </Button>
      }
    >
      {overrides.length > 0 && (
        <ul className="boxed-list">
          {overrides.map((override) => (
            <li key={override.name} className="row override">
              <code>{override.name}</code>
              <span className="soft">=</span>
              <span className="grow truncate">
                <OverrideValue override={override} />
              </span>
              {unused.includes(override.name) && <Badge tone="warn">Nothing uses it</Badge>}
              <IconButton
                icon={Pencil}
                label={`Edit the override of ${override.name}`}
                onClick={() => editOverride(requestId, override)}
              />
              <IconButton
                icon={X}
                label={`Remove the override of ${override.name}`}
                onClick={() => setOverride(requestId, override.name)}
              />
            </li>
          ))}
        </ul>
      )}
    </Section>
  );
}

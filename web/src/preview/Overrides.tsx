import { Pencil, Plus, X } from "lucide-react";
import { useState } from "react";
import type { Override } from "../api/types";
import { setOverride } from "../request/sending";
import { Button, IconButton } from "../ui/Button";
import { FormDialog, openDialog } from "../ui/dialogs";
import { CheckField, Field, TextInput } from "../ui/fields";
import { EmptySecret, MASK, Value } from "../ui/MaskedText";
import { Section } from "../ui/Section";
import { ValueField } from "../variables/ValueField";

function OverrideDialog({ requestId, initial }: { requestId: string; initial: Override }) {
  const [override, setFields] = useState(initial);
  const change = (part: Partial<Override>) => setFields({ ...override, ...part });
  return (
    <FormDialog
      title="Override once"
      submitLabel="Override"
      disabled={!override.name}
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

export function Overrides({ requestId, overrides }: { requestId: string; overrides: Override[] }) {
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

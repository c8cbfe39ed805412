import { useState } from "react";
import type { Override } from "../api/types";
import { setOverride } from "../request/sending";
import { FormDialog } from "../ui/dialogs";
import { Notice } from "../ui/feedback";
import { CheckField, TextField } from "../ui/fields";
import { formatSize } from "../ui/format";
import { isVariableName, NAME_RULE } from "../variables/nameRule";
import { ValueField } from "../variables/ValueField";

const LARGEST_VALUE_BYTES = 1024 ** 2;

/** The server first sees an override in a preview, and would refuse the whole preview for it. */
function problemWith({ name, value }: Override) {
  if (name !== "" && !isVariableName(name)) return NAME_RULE;
  if (new Blob([value]).size > LARGEST_VALUE_BYTES) return `A value has at most ${formatSize(LARGEST_VALUE_BYTES)}.`;
  return undefined;
}

export function OverrideDialog({ requestId, initial }: { requestId: string; initial: Override }) {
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
      <TextField label="Name" className="mono" value={override.name} onChange={(name) => change({ name })} />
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

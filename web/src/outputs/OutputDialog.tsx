import equal from "fast-deep-equal";
import { useState } from "react";
import { setOutput } from "../api/outputs";
import type { NewOutput } from "../api/types";
import { slotOwners, slots } from "../environments/slots";
import type { Environments } from "../environments/useEnvironments";
import { FormDialog } from "../ui/dialogs";
import { SelectField, TextField } from "../ui/fields";
import { ValueField } from "../variables/ValueField";
import { isMasked, SecretCheck } from "./SecretCheck";

const REACH = "Only your own sends use it, and only under the two environments below.";
const NEEDS_VALUE = "Changing a secret value takes a new value. The old one is not shown.";

interface OutputDialogProps {
  projectId: string;
  environments: Environments;
  initial?: NewOutput;
}

export function OutputDialog({ projectId, environments, initial }: OutputDialogProps) {
  const [output, setFields] = useState<NewOutput>(
    initial ?? { name: "", value: "", secret: false, ...environments.inUse() },
  );
  const change = (part: Partial<NewOutput>) => setFields({ ...output, ...part });

  // The page never has a secret's text, so it can leave that output alone, but cannot write it again.
  const isUntouched = equal(output, initial);
  const lacksSecret = initial?.secret === true && output.value === "";
  const needsValue = lacksSecret && !isUntouched;

  return (
    <FormDialog
      title={initial ? "Change your value" : "Add a value of your own"}
      submitLabel="Set"
      disabled={!output.name || needsValue}
      onSubmit={() => isUntouched || setOutput(projectId, output)}
    >
      <TextField label="Name" className="mono" value={output.name} onChange={(name) => change({ name })} />
      <ValueField
        autoFocus={Boolean(initial)}
        value={output.value ?? ""}
        secret={isMasked(output)}
        placeholder={initial?.secret && isUntouched ? "Leave empty to keep the secret" : undefined}
        hint={needsValue ? NEEDS_VALUE : REACH}
        onChange={(value) => change({ value })}
      />
      {slots.map((slot) => {
        const label = `Under the ${slotOwners[slot]} environment`;
        const options = [
          { value: "", label: "None" },
          ...environments.lists[slot].map(({ id, name }) => ({ value: id, label: name })),
        ];
        return (
          <SelectField
            key={slot}
            label={label}
            value={output[slot] ?? ""}
            options={options}
            onChange={(id) => change({ [slot]: id || null })}
          />
        );
      })}
      <SecretCheck of={output} onChange={(secret) => change({ secret })} />
    </FormDialog>
  );
}

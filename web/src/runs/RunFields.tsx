import { FileSpreadsheet, X } from "lucide-react";
import type { EnvironmentIds } from "../api/types";
import { slotLabels, slots, type Slot } from "../environments/slots";
import type { Environments } from "../environments/useEnvironments";
import { IconButton } from "../ui/Button";
import { Field, SelectField } from "../ui/fields";
import { FileButton } from "../ui/FileButton";
import { formatSize } from "../ui/format";

const OWN = "own";
const NONE = "none";

interface RunEnvironmentsProps {
  environments: Environments;
  /** Where a slot is absent, each request uses its own environment. */
  chosen: Partial<EnvironmentIds>;
  onChange: (part: Partial<EnvironmentIds>) => void;
}

export function RunEnvironments({ environments, chosen, onChange }: RunEnvironmentsProps) {
  function choose(slot: Slot, value: string) {
    if (value === OWN) onChange({ [slot]: undefined });
    else onChange({ [slot]: value === NONE ? null : value });
  }

  return (
    <div className="columns">
      {slots.map((slot) => (
        <SelectField
          key={slot}
          label={slotLabels[slot]}
          value={chosen[slot] === undefined ? OWN : (chosen[slot] ?? NONE)}
          options={[
            { value: OWN, label: "Each request's own" },
            ...environments.lists[slot].map(({ id, name }) => ({ value: id, label: name })),
            { value: NONE, label: "No environment" },
          ]}
          onChange={(value) => choose(slot, value)}
        />
      ))}
    </div>
  );
}

export function DataField({ file, onChange }: { file?: File; onChange: (file: File | undefined) => void }) {
  return (
    <Field
      label="Data"
      hint="CSV or JSON. Each row is one iteration, and its values are overrides that are never stored."
    >
      <div className="row">
        <FileButton icon={FileSpreadsheet} accept=".csv,.json,.txt" onFile={onChange}>
          {file ? "Choose another" : "Choose a file"}
        </FileButton>
        {file && (
          <>
            <span className="truncate">{file.name}</span>
            <span className="soft small nowrap">{formatSize(file.size)}</span>
            <IconButton icon={X} label="Run without data" onClick={() => onChange(undefined)} />
          </>
        )}
      </div>
    </Field>
  );
}

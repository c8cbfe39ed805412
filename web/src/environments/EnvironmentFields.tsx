import type { Environment, EnvironmentIds } from "../api/types";
import { SelectField } from "../ui/fields";
import { slotLabels, slots, type Slot } from "./slots";
import type { Environments } from "./useEnvironments";

interface EnvironmentFieldsProps {
  environments: Environments;
  levels?: Slot[];
  value: EnvironmentIds;
  onChange: (value: EnvironmentIds) => void;
}

export function optionOf({ id, name, protected: isProtected }: Environment) {
  return { value: id, label: isProtected ? `${name} (protected)` : name };
}

/** A choice of environments that leaves the user's switch alone. */
export function EnvironmentFields({ environments, levels = slots, value, onChange }: EnvironmentFieldsProps) {
  return levels.map((slot) => (
    <SelectField
      key={slot}
      label={slotLabels[slot]}
      value={value[slot] ?? ""}
      options={[{ value: "", label: "None" }, ...environments.lists[slot].map(optionOf)]}
      onChange={(id) => onChange({ ...value, [slot]: id || null })}
    />
  ));
}

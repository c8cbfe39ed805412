import type { Environment, EnvironmentIds } from "../api/types";
import { Field, Select } from "../ui/fields";
import { slotLabels, slots } from "./current";
import type { Environments } from "./useEnvironments";

interface EnvironmentFieldsProps {
  environments: Environments;
  value: EnvironmentIds;
  onChange: (value: EnvironmentIds) => void;
}

export function optionOf({ id, name, protected: isProtected }: Environment) {
  return { value: id, label: isProtected ? `${name} (protected)` : name };
}

/** A choice of both environments that is saved nowhere. */
export function EnvironmentFields({ environments, value, onChange }: EnvironmentFieldsProps) {
  return slots.map((slot) => (
    <Field key={slot} label={slotLabels[slot]}>
      <Select
        label={slotLabels[slot]}
        value={value[slot] ?? ""}
        options={[{ value: "", label: "None" }, ...environments.lists[slot].map(optionOf)]}
        onChange={(id) => onChange({ ...value, [slot]: id || null })}
      />
    </Field>
  ));
}

import type { Role } from "../api/types";
import { Field, Select } from "../ui/fields";
import { roleOptions, roles } from "./roles";

export function RoleField({ value, onChange }: { value: Role; onChange: (role: Role) => void }) {
  return (
    <Field label="Role" hint={roles[value].can}>
      <Select label="Role" value={value} options={roleOptions} onChange={onChange} />
    </Field>
  );
}

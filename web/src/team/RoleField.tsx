import type { Role } from "../api/types";
import { SelectField } from "../ui/fields";
import { roleOptions, roles } from "./roles";

export function RoleField({ value, onChange }: { value: Role; onChange: (role: Role) => void }) {
  return <SelectField label="Role" hint={roles[value].can} value={value} options={roleOptions} onChange={onChange} />;
}

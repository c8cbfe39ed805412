import { useQuery } from "@tanstack/react-query";
import { librariesQuery } from "../api/things";
import type { Library } from "../api/types";
import { SelectField } from "../ui/fields";

export function ParentField({ library, onChange }: { library: Library; onChange: (parentId: string | null) => void }) {
  const others = useQuery(librariesQuery(library.workspaceId)).data?.filter(({ id }) => id !== library.id) ?? [];
  return (
    <SelectField
      label="Parent"
      hint="Its values compete too. Where the tags weigh the same, this library's value wins."
      value={library.parentId ?? ""}
      options={[{ value: "", label: "None" }, ...others.map(({ id, name }) => ({ value: id, label: name }))]}
      onChange={(id) => onChange(id || null)}
    />
  );
}

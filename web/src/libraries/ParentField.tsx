import { useQuery } from "@tanstack/react-query";
import { librariesQuery } from "../api/things";
import type { Library } from "../api/types";
import { Field, Select } from "../ui/fields";

export function ParentField({ library, onChange }: { library: Library; onChange: (parentId: string | null) => void }) {
  const others = useQuery(librariesQuery(library.workspaceId)).data?.filter(({ id }) => id !== library.id) ?? [];
  return (
    <Field label="Parent" hint="Its values compete too. Where the tags weigh the same, this library's value wins.">
      <Select
        label="Parent"
        value={library.parentId ?? ""}
        options={[{ value: "", label: "None" }, ...others.map(({ id, name }) => ({ value: id, label: name }))]}
        onChange={(id) => onChange(id || null)}
      />
    </Field>
  );
}

import { useQuery } from "@tanstack/react-query";
import { releasesQuery } from "../api/releases";
import { SelectField } from "../ui/fields";

interface ReleaseFieldProps {
  projectId: string;
  /** Empty for none. */
  value: string;
  onChange: (id: string) => void;
}

export function ReleaseField({ projectId, ...choice }: ReleaseFieldProps) {
  const releases = useQuery(releasesQuery(projectId)).data ?? [];
  if (releases.length === 0 && !choice.value) return null;

  const options = [
    { value: "", label: "None: live values" },
    ...releases.map(({ id, version }) => ({ value: id, label: version })),
  ];
  return <SelectField label="Release" options={options} {...choice} />;
}

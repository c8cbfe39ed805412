import { useQuery } from "@tanstack/react-query";
import type { Variable } from "../api/types";
import { variablesQuery } from "../api/variables";
import { labelOf } from "../libraries/tags";
import { InfoDialog } from "../ui/dialogs";
import { VersionList } from "./VersionList";

export function VariableVersionsDialog({ opened }: { opened: Variable }) {
  const variables = useQuery(variablesQuery(opened.scopeId)).data;
  const current = variables?.find(({ id }) => id === opened.id) ?? opened;
  return (
    <InfoDialog wide title={`Versions of “${labelOf(current)}”`}>
      <VersionList current={current} />
    </InfoDialog>
  );
}

import type { Gateway } from "../api/types";
import { EnvironmentFields } from "../environments/EnvironmentFields";
import { environmentIdsOf } from "../environments/slots";
import type { Environments } from "../environments/useEnvironments";
import { groupByParent } from "../things/children";
import { foldersUnder } from "../things/folderOptions";
import { useThings } from "../things/useThings";
import { optionsOf, SelectField } from "../ui/fields";
import { useIsFolderHidden } from "./ownReach";

export type Route = Pick<Gateway, "folderId" | "allow" | "workspaceEnvironmentId" | "projectEnvironmentId">;

export const URL_HINT = "What the base URL stands for. A call's path and query are added to it.";

const allowLabels: Record<Gateway["allow"], string> = {
  saved: "Calls that match a saved request",
  any: "Any call below the URL",
};

const allowHints: Record<Gateway["allow"], string> = {
  saved: "A call must have the method and the path of a request in the folder, and gets that request's auth.",
  any: "A caller can do all that the folder's auth can do.",
};

interface RouteFieldsProps {
  projectId: string;
  environments: Environments;
  value: Route;
  onChange: (part: Partial<Route>) => void;
}

/** What a gateway lets through, and under which environments. */
export function RouteFields({ projectId, environments, value, onChange }: RouteFieldsProps) {
  const { things } = useThings((id) => id === projectId);
  const folders = foldersUnder(projectId, groupByParent(things));
  const isFolderHidden = useIsFolderHidden(projectId, value.folderId);
  const folderOptions = isFolderHidden
    ? [{ value: value.folderId ?? "", label: "A folder outside your limits" }]
    : [{ value: "", label: "The whole project" }, ...folders];

  return (
    <>
      <SelectField
        label="Folder"
        hint="The gateway uses its requests, variables and auth."
        value={value.folderId ?? ""}
        options={folderOptions}
        onChange={(id) => onChange({ folderId: id || null })}
      />
      <SelectField
        label="Lets through"
        hint={allowHints[value.allow]}
        value={value.allow}
        options={optionsOf(allowLabels)}
        onChange={(allow) => onChange({ allow })}
      />
      <div className="columns">
        <EnvironmentFields environments={environments} value={environmentIdsOf(value)} onChange={onChange} />
      </div>
    </>
  );
}

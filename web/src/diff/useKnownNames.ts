import { useQuery } from "@tanstack/react-query";
import { environmentsQuery, foldersQuery, librariesQuery } from "../api/things";
import type { Thing } from "../api/types";
import { uploadsQuery } from "../api/uploads";
import type { KnownNames } from "./describeFields";

/** The names of all that the fields of `thing` can refer to by id. */
export function useKnownNames(thing: Thing): KnownNames {
  const { kind, workspaceId } = thing;
  const projectId = thing.projectId ?? "";
  const isRequest = kind === "request";
  const selects = isRequest || kind === "gateway";

  const libraries = useQuery({ ...librariesQuery(workspaceId), enabled: kind === "project" || kind === "library" });
  const folders = useQuery({ ...foldersQuery(projectId), enabled: selects || kind === "folder" });
  const uploads = useQuery({ ...uploadsQuery(projectId), enabled: isRequest });
  const ofWorkspace = useQuery({ ...environmentsQuery({ kind: "workspace", id: workspaceId }), enabled: selects });
  const ofProject = useQuery({ ...environmentsQuery({ kind: "project", id: projectId }), enabled: selects });

  const named = [libraries.data, folders.data, uploads.data, ofWorkspace.data, ofProject.data].flat();
  return new Map(named.filter((each) => each !== undefined).map(({ id, name }) => [id, name]));
}

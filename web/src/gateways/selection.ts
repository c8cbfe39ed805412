import type { EnvironmentIds } from "../api/types";

/** The two environments of a gateway or an execution, without its other fields. */
export function environmentIdsOf({ workspaceEnvironmentId, projectEnvironmentId }: EnvironmentIds): EnvironmentIds {
  return { workspaceEnvironmentId, projectEnvironmentId };
}

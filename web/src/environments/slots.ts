/** A send has two environments: one of its workspace and one of its project. A slot is the field that names one. */

import type { EnvironmentIds } from "../api/types";

export type Slot = keyof EnvironmentIds;

export const slots: Slot[] = ["workspaceEnvironmentId", "projectEnvironmentId"];

export const slotLabels = {
  workspaceEnvironmentId: "Workspace environment",
  projectEnvironmentId: "Project environment",
};

export const slotOwners = { workspaceEnvironmentId: "workspace", projectEnvironmentId: "project" } as const;

/** The two environments of a gateway or an execution, without its other fields. */
export function environmentIdsOf({ workspaceEnvironmentId, projectEnvironmentId }: EnvironmentIds): EnvironmentIds {
  return { workspaceEnvironmentId, projectEnvironmentId };
}

import { create } from "zustand";
import { persist } from "zustand/middleware";
import { queryClient } from "../api/cache";
import { meQuery } from "../api/session";
import { environmentsQuery, requestsQuery } from "../api/things";
import type { Environment, EnvironmentIds, Via } from "../api/types";
import { rememberedAs } from "../ui/storage";
import { slotOwners, type Slot } from "./slots";

export interface ProjectChoices {
  /** The user's switch for the whole project. An absent slot is not switched; null is "no environment". */
  switched?: Partial<EnvironmentIds>;
  /** What the request that they opened last selects. */
  recent?: EnvironmentIds;
  /** Where their sends leave from. */
  via?: Via;
}

export const useChoices = create(
  persist<Record<string, ProjectChoices | undefined>>(() => ({}), rememberedAs("hushpost.environments")),
);

// Without this, another tab would go on sending under the old switch, and then store it over the new one.
window.addEventListener(
  "storage",
  ({ key }) => key === useChoices.persist.getOptions().name && useChoices.persist.rehydrate(),
);

/** Two people may share a browser, and a switch is for one of them. */
export const choicesKey = (projectId: string) => `${queryClient.getQueryData(meQuery.queryKey)?.id}/${projectId}`;

export function choose(projectId: string, part: ProjectChoices) {
  const key = choicesKey(projectId);
  useChoices.setState((choices) => ({ [key]: { ...choices[key], ...part } }));
}

/** A remembered id, unless its environment has since been deleted. */
export function ifStillThere(id: string | null | undefined, environments: Environment[] | undefined) {
  return id && environments && !environments.some((each) => each.id === id) ? undefined : id;
}

/** The environments that the user is working in: their switch, else those of the last request, else of the first. */
export async function environmentsForNewRequest(workspaceId: string, projectId: string): Promise<EnvironmentIds> {
  const { switched, recent } = useChoices.getState()[choicesKey(projectId)] ?? {};
  const usual = recent ?? (await queryClient.ensureQueryData(requestsQuery(projectId)))[0];

  async function pick(slot: Slot, id: string) {
    const environments = await queryClient.fetchQuery(environmentsQuery({ kind: slotOwners[slot], id }));
    const chosen = ifStillThere(switched?.[slot], environments);
    return chosen === undefined ? (ifStillThere(usual?.[slot], environments) ?? null) : chosen;
  }
  return {
    workspaceEnvironmentId: await pick("workspaceEnvironmentId", workspaceId),
    projectEnvironmentId: await pick("projectEnvironmentId", projectId),
  };
}

import { useQuery } from "@tanstack/react-query";
import { environmentsQuery } from "../api/things";
import type { Environment, EnvironmentIds } from "../api/types";
import { useOwnLimits } from "../limits/own";
import { choicesKey, choose, ifStillThere, useChoices } from "./current";
import { apartFromProject, withDistinctNames } from "./distinctNames";
import { slots, type Slot } from "./slots";

export interface Environments {
  ownerIds: Record<Slot, string>;
  /** Their names are for showing: those that look alike are told apart. */
  lists: Record<Slot, Environment[]>;
  switched: Partial<EnvironmentIds>;
  /** The slots that are switched to an environment that has been deleted. They are not in `switched`. */
  deletedSwitches: Slot[];
  /** The user's limits hide some environments, so one that seems deleted may only be hidden. */
  hidesSome: boolean;
  isDeleted: (slot: Slot, id: string | null | undefined) => boolean;
  /** The slots in which a request that selects `own` would be sent under an environment outside the user's limits. */
  slotsOutsideLimits: (own: EnvironmentIds) => Slot[];
  /** What a send uses for a request that selects `own`. Without one: what the user is working in. */
  inUse: (own?: EnvironmentIds) => EnvironmentIds;
  switchTo: (slot: Slot, id: string | null) => void;
  /** Lets each request use its own environments again. */
  endSwitch: () => void;
  nameOf: (id: string | null | undefined) => string;
}

/** The environments that a project's requests can use, and the user's own switch between them. */
export function useEnvironments(workspaceId: string, projectId: string | null | undefined): Environments {
  const loaded = {
    workspaceEnvironmentId: useQuery(environmentsQuery({ kind: "workspace", id: workspaceId })).data,
    projectEnvironmentId: useQuery({
      ...environmentsQuery({ kind: "project", id: projectId ?? "" }),
      enabled: Boolean(projectId),
    }).data,
  };
  const choices = useChoices((all) => all[choicesKey(projectId ?? "")]);
  const ofProject = loaded.projectEnvironmentId ?? [];
  const lists = {
    workspaceEnvironmentId: withDistinctNames(apartFromProject(loaded.workspaceEnvironmentId ?? [], ofProject)),
    projectEnvironmentId: withDistinctNames(ofProject),
  };

  const switched: Partial<EnvironmentIds> = {};
  for (const slot of slots) {
    const id = ifStillThere(choices?.switched?.[slot], loaded[slot]);
    if (id !== undefined) switched[slot] = id;
  }

  const isDeleted: Environments["isDeleted"] = (slot, id) => Boolean(id) && !ifStillThere(id, loaded[slot]);

  const allowedIds = useOwnLimits(workspaceId)?.environmentIds;
  const isOutsideLimits = (id: string | null | undefined) => Boolean(id && allowedIds && !allowedIds.includes(id));
  const ifUsable = (slot: Slot, id: string | null | undefined) =>
    isOutsideLimits(id) ? null : (ifStillThere(id, loaded[slot]) ?? null);

  return {
    ownerIds: { workspaceEnvironmentId: workspaceId, projectEnvironmentId: projectId ?? "" },
    lists,
    switched,
    deletedSwitches: slots.filter((slot) => isDeleted(slot, choices?.switched?.[slot])),
    hidesSome: Boolean(allowedIds),
    isDeleted,
    slotsOutsideLimits: (own) => slots.filter((slot) => !(slot in switched) && isOutsideLimits(own[slot])),
    inUse: (own = choices?.recent) => ({
      workspaceEnvironmentId: ifUsable("workspaceEnvironmentId", own?.workspaceEnvironmentId),
      projectEnvironmentId: ifUsable("projectEnvironmentId", own?.projectEnvironmentId),
      ...switched,
    }),
    switchTo: (slot, id) => choose(projectId ?? "", { switched: { ...choices?.switched, [slot]: id } }),
    endSwitch: () => choose(projectId ?? "", { switched: {} }),
    nameOf(id) {
      if (!id) return "None";
      const found = slots.flatMap((slot) => lists[slot]).find((each) => each.id === id);
      return found?.name ?? (slots.every((slot) => loaded[slot]) ? "Deleted" : "…");
    },
  };
}

/** The names of the environments in `ids`, for a line of text. */
export function describeEnvironments(environments: Environments, ids: Partial<EnvironmentIds>) {
  return slots.flatMap((slot) => (ids[slot] ? [environments.nameOf(ids[slot])] : [])).join(" · ") || "No environment";
}

import { useQueries } from "@tanstack/react-query";
import { variablesQuery } from "../api/variables";
import { slots } from "../environments/slots";
import type { Fixes } from "./fixes";

/** The environments that are not in use, and have an enabled definition of `name`. */
export function useDefiningEnvironments(name: string, selection: Fixes["selection"]) {
  const others = slots.flatMap((slot) => {
    const unused = selection?.environments.lists[slot].filter(({ id }) => id !== selection.inUse[slot]) ?? [];
    return unused.map((environment) => ({ slot, environment }));
  });
  const lists = useQueries({ queries: others.map(({ environment }) => variablesQuery(environment.id)) });

  return others.filter((_, index) => lists[index]?.data?.some((each) => each.name === name && each.enabled));
}

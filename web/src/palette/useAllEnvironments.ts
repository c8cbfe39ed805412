import { useQueries } from "@tanstack/react-query";
import { environmentsQuery } from "../api/things";
import type { Thing } from "../api/types";
import { mergeLists } from "../things/useThings";

export function useAllEnvironments(things: Thing[]) {
  const owners = things.filter((thing) => thing.kind === "workspace" || thing.kind === "project");
  return useQueries({ queries: owners.map(environmentsQuery), combine: mergeLists }).items;
}

import { useQueries } from "@tanstack/react-query";
import { useMemo } from "react";
import { mergeLists } from "../api/mergeLists";
import { environmentsQuery, gatewaysQuery, librariesQuery } from "../api/things";
import type { Thing } from "../api/types";

/** The environments, libraries and gateways of `things`, which the tree does not show. */
export function useOutsideTree(things: Thing[]) {
  const owners = things.filter((thing) => thing.kind === "workspace" || thing.kind === "project");
  const environments = useQueries({ queries: owners.map(environmentsQuery), combine: mergeLists }).items;
  const libraries = useQueries({
    queries: owners.filter(({ kind }) => kind === "workspace").map(({ id }) => librariesQuery(id)),
    combine: mergeLists,
  }).items;
  const gateways = useQueries({
    queries: owners.filter(({ kind }) => kind === "project").map(({ id }) => gatewaysQuery(id)),
    combine: mergeLists,
  }).items;
  return useMemo(() => [...environments, ...libraries, ...gateways], [environments, libraries, gateways]);
}

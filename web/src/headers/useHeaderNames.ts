import { useQuery } from "@tanstack/react-query";
import { useMemo } from "react";
import { foldersQuery, requestsQuery, thingQuery } from "../api/things";
import { headerNames } from "./names";

/** The names that a header of this project completes to. */
export function useHeaderNames(projectId: string) {
  const project = useQuery(thingQuery(projectId)).data;
  const folders = useQuery(foldersQuery(projectId)).data;
  const requests = useQuery(requestsQuery(projectId)).data;

  return useMemo(() => {
    const things = [project, ...(folders ?? []), ...(requests ?? [])];
    return headerNames(things.flatMap((thing) => (thing && "headers" in thing ? (thing.headers ?? []) : [])));
  }, [project, folders, requests]);
}

import { useMemo } from "react";
import { useNamesFrom, type Names } from "../names/names";
import type { Started } from "../request/sending";

/** The names as they were when a WebSocket was opened. Its messages are filled in from these. */
export function useKeptNames(started: Started | undefined) {
  const names = useNamesFrom(started?.preview);
  return useMemo((): Names | undefined => names && { ...names, areKept: true }, [names]);
}

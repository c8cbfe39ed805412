import { useEffect } from "react";
import { create } from "zustand";
import type { Thing } from "../api/types";

/** The thing that the page is about, and the ids of what holds it. The tree and the palette follow this. */
export const usePlace = create<{ thing?: Thing; ancestorIds: string[] }>(() => ({ ancestorIds: [] }));

export function useReportPlace(thing: Thing, ancestors: Thing[]) {
  useEffect(() => {
    usePlace.setState({ thing, ancestorIds: ancestors.map(({ id }) => id) });
    return () => usePlace.setState({ thing: undefined, ancestorIds: [] });
  }, [thing, ancestors]);
}

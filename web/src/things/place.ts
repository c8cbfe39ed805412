import { useEffect } from "react";
import { create } from "zustand";
import { persist } from "zustand/middleware";
import type { Thing } from "../api/types";
import { rememberedAs } from "../ui/storage";

/** The thing that the page is about, and the ids of what holds it. The tree and the palette follow this. */
export const usePlace = create<{ thing?: Thing; ancestorIds: string[] }>(() => ({ ancestorIds: [] }));

export const useLastRequest = create(persist<{ id?: string }>(() => ({}), rememberedAs("hushpost.lastRequest")));

export function useReportPlace(thing: Thing, ancestors: Thing[]) {
  useEffect(() => {
    usePlace.setState({ thing, ancestorIds: ancestors.map(({ id }) => id) });
    if (thing.kind === "request") useLastRequest.setState({ id: thing.id });
    return () => usePlace.setState({ thing: undefined, ancestorIds: [] });
  }, [thing, ancestors]);
}

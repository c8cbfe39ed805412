import { useQuery } from "@tanstack/react-query";
import { create } from "zustand";
import { releasesQuery } from "../api/releases";

/** What a user's previews, sends and runs in one project ask for, beside the environments. */
export interface Asked {
  tags: string[];
  releaseId?: string;
}

/** By project. It lasts as long as the page. */
export const useAskedStore = create<Record<string, Asked | undefined>>(() => ({}));

export function useAsked(projectId: string): Asked {
  const { tags = [], releaseId } = useAskedStore((all) => all[projectId]) ?? {};
  const releases = useQuery({ ...releasesQuery(projectId), enabled: Boolean(releaseId) }).data;
  const deleted = releases?.every(({ id }) => id !== releaseId);
  return { tags, releaseId: deleted ? undefined : releaseId };
}

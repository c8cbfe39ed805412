import { useQuery } from "@tanstack/react-query";
import { create } from "zustand";
import { releasesQuery } from "../api/releases";
import { useIsLimited } from "../limits/own";

/** What a user's previews, sends and runs in one project ask for, beside the environments. */
export interface Asked {
  tags: string[];
  releaseId?: string;
}

/** By project. It lasts as long as the page. */
export const useAskedStore = create<Record<string, Asked | undefined>>(() => ({}));

/** Limits may have come since the choice was made. */
function useAllowedChoice(projectId: string) {
  const asked = useAskedStore((all) => all[projectId]);
  return useIsLimited() ? undefined : asked;
}

export function useIsReleaseDeleted(projectId: string) {
  const releaseId = useAllowedChoice(projectId)?.releaseId;
  const releases = useQuery({ ...releasesQuery(projectId), enabled: Boolean(releaseId) }).data;
  return Boolean(releaseId && releases?.every(({ id }) => id !== releaseId));
}

/** A release that has been deleted is left out. Whoever sends with this asks first. */
export function useAsked(projectId: string): Asked {
  const { tags = [], releaseId } = useAllowedChoice(projectId) ?? {};
  return { tags, releaseId: useIsReleaseDeleted(projectId) ? undefined : releaseId };
}

export function askForRelease(projectId: string, releaseId: string | undefined) {
  useAskedStore.setState((all) => ({ [projectId]: { tags: all[projectId]?.tags ?? [], releaseId } }));
}

import { useQuery } from "@tanstack/react-query";
import { Tags } from "lucide-react";
import { releasesQuery } from "../api/releases";
import type { Preview } from "../api/types";
import { useIsLimited } from "../limits/own";
import { openDialog } from "../ui/dialogs";
import { lazyDialog } from "../ui/lazy";
import type { Action } from "../ui/Menu";
import { useAsked, useIsReleaseDeleted } from "./asked";
import { tagsInReach } from "./tags";

const AskedDialog = lazyDialog(() => import("./AskedDialog"), "AskedDialog");

interface AskedChoice {
  /** The release and the tags that are asked for, in words. */
  chosen: string[];
  change: Action;
}

/** There is a choice only in a project that has tagged values or releases, and only for a user without limits. */
export function useAskedChoice(projectId: string, preview: Preview | undefined): AskedChoice | undefined {
  const asked = useAsked(projectId);
  const isLimited = useIsLimited();
  const isDeleted = useIsReleaseDeleted(projectId);
  const releases = useQuery({ ...releasesQuery(projectId), enabled: !isLimited }).data ?? [];
  const knownTags = tagsInReach(preview?.variables ?? []);

  const version = isDeleted ? "Deleted release" : releases.find(({ id }) => id === asked.releaseId)?.version;
  const chosen = version ? [version, ...asked.tags] : asked.tags;
  if (isLimited || chosen.length + knownTags.length + releases.length === 0) return undefined;

  const hasReleases = releases.length > 0 || isDeleted;
  const dialog = <AskedDialog projectId={projectId} knownTags={knownTags} hasReleases={hasReleases} initial={asked} />;
  return { chosen, change: { label: "Tags and release", icon: Tags, run: () => openDialog(dialog) } };
}

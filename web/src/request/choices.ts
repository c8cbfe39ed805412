/** What a send goes under, in words: its environments, release and tags, and where it leaves from. */

import { useQuery } from "@tanstack/react-query";
import equal from "fast-deep-equal";
import type { Choices } from "../api/previews";
import { releasesQuery } from "../api/releases";
import type { Via } from "../api/types";
import { describeEnvironments, type Environments } from "../environments/useEnvironments";

const routes: Record<Via, string> = { server: "the server", me: "your machine" };

export const routeOf = ({ via = "server" }: Choices) => routes[via];

export function useReleaseName(projectId: string, releaseId: string | null | undefined) {
  const releases = useQuery({ ...releasesQuery(projectId), enabled: Boolean(releaseId) }).data;
  if (!releaseId || !releases) return undefined;

  const release = releases.find(({ id }) => id === releaseId);
  return release ? `Release ${release.version}` : "Deleted release";
}

function tagsOf({ tags = [] }: Choices) {
  return tags.length > 0 ? `the tags ${[...tags].sort().join(", ")}` : "no tags";
}

function environmentsOf(choices: Choices, environments: Environments) {
  const hasAny = Object.values(choices.environments).some(Boolean);
  return hasAny ? describeEnvironments(environments, choices.environments) : "no environment";
}

/** One choice that is no longer what it was. Each side can follow the word "use". */
export interface ChangedChoice {
  before: string;
  now: string;
}

export function changedChoices(before: Choices, now: Choices, environments: Environments) {
  const changes: ChangedChoice[] = [];

  if (!equal(before.environments, now.environments)) {
    changes.push({ before: environmentsOf(before, environments), now: environmentsOf(now, environments) });
  }
  if (before.releaseId !== now.releaseId) {
    changes.push({
      before: before.releaseId ? "the earlier release" : "no release",
      now: now.releaseId ? "the chosen release" : "no release",
    });
  }
  if (tagsOf(before) !== tagsOf(now)) {
    changes.push({ before: tagsOf(before), now: tagsOf(now) });
  }
  if (before.via !== now.via) {
    changes.push({ before: `the route from ${routeOf(before)}`, now: `the route from ${routeOf(now)}` });
  }
  return changes;
}

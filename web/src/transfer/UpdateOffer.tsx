/** Importing a spec's next version would make a twin of its project. These offer to update the project instead. */

import { useQueries, useQuery } from "@tanstack/react-query";
import { RefreshCw } from "lucide-react";
import { navigate } from "wouter/use-browser-location";
import { followedSpecQuery } from "../api/specs";
import { deleteThing, projectsQuery } from "../api/things";
import type { Project } from "../api/types";
import { compareAndReview } from "../specs/ReviewDialog";
import { linkTo } from "../things/kinds";
import { ActionNotice } from "../ui/ActionNotice";
import type { Success } from "./batch";
import type { Destination } from "./destinations";
import type { Source } from "./sources";

const comparable = (name?: string) => name?.trim().toLowerCase();

const hasName = (name?: string) => (project: Project) => comparable(project.name) === comparable(name);

interface UpdateOfferProps {
  source: Source;
  destination?: Destination;
  destinations: Destination[];
}

/** The project that follows the source's URL, or else has its title, or else is where the spec is about to go. */
function useProjectToUpdate({ source, destination, destinations }: UpdateOfferProps) {
  const target = destination?.thing;
  const projects = destinations.flatMap(({ thing }) => (thing?.kind === "project" ? thing : []));
  const nearby = projects.filter(({ workspaceId }) => workspaceId === target?.workspaceId);
  const { url } = source.document;
  const followed = useQueries({ queries: url ? nearby.map(({ id }) => followedSpecQuery(id)) : [] });

  if (url) return nearby.find((_, index) => followed[index]?.data?.url === url);
  if (source.kind !== "spec") return undefined;

  const chosen = target?.kind === "project" ? [target] : [];
  return [...chosen, ...nearby, ...projects].find(hasName(source.title)) ?? chosen[0];
}

export function UpdateOffer(props: UpdateOfferProps) {
  const project = useProjectToUpdate(props);
  if (!project) return null;

  const place = props.destinations.find(({ value }) => value === project.id)?.label;
  return (
    <ActionNotice icon={RefreshCw} label="Update it instead" run={() => compareAndReview(project, props.source)}>
      Importing adds every request as a new one. If “{place}” came from this spec, an update keeps what people have
      added, and shows its changes first.
    </ActionNotice>
  );
}

/** The title of a spec at a URL is known only once it has been imported. */
export function LateUpdateOffer({ success, workspaceId }: { success: Success; workspaceId: string }) {
  const projects = useQuery(projectsQuery(workspaceId)).data ?? [];
  const made = projects.find(({ id }) => id === success.imported.projectId);
  const older = projects.filter((project) => project !== made).find(hasName(made?.name));
  if (!made || !older) return null;

  async function update(twin: Project, project: Project) {
    await deleteThing(twin, () => navigate(linkTo(project), { replace: true }));
    await compareAndReview(project, success.source);
  }

  return (
    <ActionNotice icon={RefreshCw} label="Update the older one instead" run={() => update(made, older)}>
      There was a project “{older.name}” already. Updating it puts the new one in the bin.
    </ActionNotice>
  );
}

import { useQuery } from "@tanstack/react-query";
import { readBin } from "../api/bin";
import { queryClient } from "../api/cache";
import { readPreview } from "../api/previews";
import { foldersQuery, requestsQuery } from "../api/things";
import type { Folder, Project, SavedRequest } from "../api/types";
import { deletedSlotsOf } from "../environments/deletedChoices";
import type { Slot } from "../environments/slots";
import { ancestorsOf, byId } from "../things/ancestors";

/** Only a request's preview says that its environment was deleted, and a project may have thousands. */
const MOST_PREVIEWED = 40;

export interface LeftWithout {
  requests: SavedRequest[];
  /** How many more have no environment, and were not asked about. */
  unchecked: number;
}

async function requestsIn(target: Project | Folder) {
  const requests = await queryClient.fetchQuery(requestsQuery(target.projectId));
  if (target.kind === "project") return requests;

  const folders = byId(await queryClient.fetchQuery(foldersQuery(target.projectId)));
  return requests.filter((request) => ancestorsOf(request, folders).some(({ id }) => id === target.id));
}

async function findLeftWithout(target: Project | Folder, ownSlots: Slot[]): Promise<LeftWithout> {
  const environments = (await readBin(target.workspaceId)).filter(({ kind }) => kind === "environment");
  const isInBin: Record<Slot, boolean> = {
    workspaceEnvironmentId: environments.some(({ projectId }) => !projectId),
    projectEnvironmentId: environments.some(({ projectId }) => projectId === target.projectId),
  };
  const doubtful = ownSlots.filter((slot) => isInBin[slot]);
  if (doubtful.length === 0) return { requests: [], unchecked: 0 };

  const unselected = (await requestsIn(target)).filter((request) => doubtful.some((slot) => !request[slot]));
  const checked = unselected.slice(0, MOST_PREVIEWED);
  const previews = await Promise.all(checked.map(({ id }) => readPreview(id, {})));
  return {
    requests: checked.filter((_, index) => deletedSlotsOf(previews[index]).some((slot) => ownSlots.includes(slot))),
    unchecked: unselected.length - checked.length,
  };
}

/** The requests of a run whose own environment was deleted, in the slots where the run leaves each its own. */
export function useRequestsLeftWithout(target: Project | Folder, ownSlots: Slot[]) {
  return useQuery({
    queryKey: ["usage", "run", target.id, ownSlots],
    queryFn: () => findLeftWithout(target, ownSlots),
    gcTime: 0,
  });
}

import { useQuery } from "@tanstack/react-query";
import { useEffect, useState } from "react";
import { queryClient } from "../api/cache";
import { workspacesQuery } from "../api/things";
import type { Workspace } from "../api/types";
import { forgetProgress } from "../progress/store";
import { usePlace } from "../things/place";
import { closeDialog } from "../ui/dialogs";
import { forgetWhatIsNotShown } from "./forget";
import { forgetDraftsOutside } from "./lostDrafts";

/** A page that was open when its workspace went out of the user's reach. */
interface LostPage {
  location: string;
  workspaceId: string;
}

const includes = (workspaces: Workspace[], id: string) => workspaces.some((workspace) => workspace.id === id);

/** Drops what was read of a workspace once it is out of the user's reach. It says whether the open page was in one. */
export function useLostWorkspace(location: string) {
  const workspaces = useQuery(workspacesQuery).data;
  const openWorkspaceId = usePlace(({ thing }) => thing?.workspaceId);
  const [earlier, setEarlier] = useState(workspaces);
  const [lostIds, setLostIds] = useState<string[]>([]);
  const [lostPage, setLostPage] = useState<LostPage>();

  if (workspaces && workspaces !== earlier) {
    const lost = (earlier ?? []).map(({ id }) => id).filter((id) => !includes(workspaces, id));
    setEarlier(workspaces);
    if (lost.length > 0) setLostIds(lost);
    if (openWorkspaceId && lost.includes(openWorkspaceId)) setLostPage({ location, workspaceId: openWorkspaceId });
  }

  const isLost = lostPage?.location === location && !includes(workspaces ?? [], lostPage.workspaceId);

  useEffect(() => {
    if (isLost) closeDialog();
  }, [isLost]);

  useEffect(() => {
    if (lostIds.length === 0) return;
    forgetProgress(({ workspaceId }) => lostIds.includes(workspaceId));
    forgetWhatIsNotShown();
    // The page of an execution or a run is about no thing, and may be one of that workspace's.
    void queryClient.resetQueries({ queryKey: ["execution"] });
    void queryClient.resetQueries({ queryKey: ["runs", "one"] });
  }, [lostIds]);

  useEffect(() => {
    // If the server does not answer, the drafts stay until the next page load.
    if (workspaces) forgetDraftsOutside(workspaces).catch(() => {});
  }, [workspaces]);

  return isLost;
}

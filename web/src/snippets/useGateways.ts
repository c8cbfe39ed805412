import { useQueries, useQuery } from "@tanstack/react-query";
import { bareCallQuery } from "../api/gateways";
import { isScratch } from "../api/scratch";
import { gatewaysQuery } from "../api/things";
import type { Gateway, Portable } from "../api/types";
import type { RequestDraft } from "../request/edited";
import { useMay } from "../team/permissions";
import { useAncestors } from "../things/ancestors";
import { throughGateway } from "./throughGateway";

/** The project's gateways that would pass the request on, each with the request as it is made through it. */
export function useGateways({ saved, changes }: RequestDraft, request: Portable | undefined) {
  const mayCall = useMay("runner");
  const ancestors = useAncestors(saved);
  const gateways = useQuery({ ...gatewaysQuery(saved.projectId), enabled: mayCall }).data ?? [];

  const isRouteSaved = !isScratch(saved.id) && !("method" in changes) && !("url" in changes);
  const isInFolderOf = ({ folderId }: Gateway) => !folderId || ancestors.some(({ id }) => id === folderId);
  const allowing = gateways.filter((gateway) => gateway.allow === "any" || (isRouteSaved && isInFolderOf(gateway)));
  const bareCalls = useQueries({ queries: allowing.map(bareCallQuery) });

  return allowing.flatMap((gateway, index) => {
    const bareCall = bareCalls[index]?.data;
    const passed = request && bareCall && throughGateway(request, { gateway, bareCall });
    return passed ? [{ gateway, request: passed }] : [];
  });
}

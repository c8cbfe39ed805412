import { useQuery } from "@tanstack/react-query";
import { Link } from "wouter";
import { foldersQuery, gatewaysQuery, requestsQuery } from "../api/things";
import type { Execution } from "../api/types";
import { SaveAsRequestButton } from "../gateways/SaveAsRequestButton";
import { may } from "../team/roles";
import { linkTo } from "../things/kinds";
import { Badge } from "../ui/feedback";

/** An execution's `requestId` is a request's, a gateway's, or for an unsaved request its folder's or project's. */
function useSource({ projectId, requestId, gatewayId }: Execution) {
  const requests = useQuery(requestsQuery(projectId)).data;
  const folders = useQuery(foldersQuery(projectId)).data;
  const gateways = useQuery({ ...gatewaysQuery(projectId), enabled: Boolean(gatewayId) }).data;

  const request = requests?.find(({ id }) => id === requestId);
  const gateway = gateways?.find(({ id }) => id === gatewayId);
  const wasUnsaved = requestId === projectId || Boolean(folders?.some(({ id }) => id === requestId));
  const wasSaved = !wasUnsaved && requestId !== gatewayId;

  return {
    request,
    gateway,
    wasUnsaved,
    isRequestDeleted: Boolean(wasSaved && requests && folders && !request),
    isGatewayDeleted: Boolean(gatewayId && gateways && !gateway),
  };
}

export function SourceBadges({ execution }: { execution: Execution }) {
  const { wasUnsaved, isRequestDeleted, isGatewayDeleted } = useSource(execution);
  return (
    <>
      {execution.gatewayId && <Badge>{isGatewayDeleted ? "Gateway deleted" : "Gateway"}</Badge>}
      {wasUnsaved && <Badge>Unsaved request</Badge>}
      {isRequestDeleted && <Badge>Request deleted</Badge>}
    </>
  );
}

export function SourceLinks({ execution }: { execution: Execution }) {
  const { request, gateway } = useSource(execution);
  return (
    <>
      {request && (
        <Link className="button" href={linkTo(request)}>
          Open the request
        </Link>
      )}
      {gateway && (
        <Link className="button" href={linkTo(gateway)}>
          Open the gateway
        </Link>
      )}
      {gateway && !request && may("editor", gateway.workspaceId) && (
        <SaveAsRequestButton gateway={gateway} executionId={execution.id} />
      )}
    </>
  );
}

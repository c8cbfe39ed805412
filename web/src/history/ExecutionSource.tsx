import { Link } from "wouter";
import type { Execution } from "../api/types";
import { SaveAsRequestButton } from "../gateways/SaveAsRequestButton";
import { may } from "../team/permissions";
import { linkTo } from "../things/kinds";
import { Badge } from "../ui/feedback";
import type { Source } from "./source";

export interface SourceProps {
  execution: Execution;
  source: Source;
}

export function SourceBadges({ execution, source: { wasUnsaved, isRequestDeleted, isGatewayDeleted } }: SourceProps) {
  return (
    <>
      {execution.gatewayId && <Badge>{isGatewayDeleted ? "Gateway deleted" : "Gateway"}</Badge>}
      {wasUnsaved && <Badge>Unsaved request</Badge>}
      {isRequestDeleted && <Badge>Request deleted</Badge>}
    </>
  );
}

export function SourceLinks({ execution, source: { request, gateway } }: SourceProps) {
  return (
    <>
      {request && (
        <Link className="button ghost" href={linkTo(request)}>
          Open the request
        </Link>
      )}
      {gateway && (
        <Link className="button ghost" href={linkTo(gateway)}>
          Open the gateway
        </Link>
      )}
      {gateway && !request && may("editor", gateway.workspaceId) && (
        <SaveAsRequestButton gateway={gateway} executionId={execution.id} />
      )}
    </>
  );
}

import "./gateways.css";

import { useQuery } from "@tanstack/react-query";
import { gatewaysQuery } from "../api/things";
import type { Gateway } from "../api/types";
import { protectedAmong } from "../environments/protected";
import { describeEnvironments, type Environments } from "../environments/useEnvironments";
import { useAncestors } from "../things/ancestors";
import { Loaded } from "../ui/feedback";
import { Section } from "../ui/Section";
import { CopyableLines } from "./CopyableLines";
import { LinesToPaste } from "./LinesToPaste";
import { useIsEnvironmentHidden, useIsFolderHidden } from "./ownReach";
import { RecentCalls } from "./RecentCalls";

interface GatewayProps {
  gateway: Gateway;
  environments: Environments;
}

function usePlaceName(gateway: Gateway) {
  const folder = useAncestors(gateway).find(({ id }) => id === gateway.folderId);
  const isHidden = useIsFolderHidden(gateway.projectId, gateway.folderId);
  if (isHidden) return "a folder outside your limits";
  return folder ? `the folder “${folder.name}”` : "this project";
}

function WhatItLetsThrough({ gateway, environments }: GatewayProps) {
  const place = usePlaceName(gateway);
  const isEnvironmentHidden = useIsEnvironmentHidden(gateway);
  const environment = isEnvironmentHidden
    ? "an environment outside your limits"
    : describeEnvironments(environments, gateway);
  const hasEnvironment = Boolean(gateway.workspaceEnvironmentId ?? gateway.projectEnvironmentId);
  const isProtected = protectedAmong(environments, gateway).length > 0;
  const rule =
    gateway.allow === "saved"
      ? `if it has the method and the path of a request saved in ${place}, and adds that request's auth`
      : `whatever its method and path, and adds the auth of ${place}`;

  return (
    <p className="description">
      It passes a call on to <code className="quoted">{gateway.url}</code>
      {hasEnvironment && ` under ${environment}`} {rule}. The query and the body are the caller's to choose.{" "}
      {isProtected && (
        <>
          The environment is protected, so a write needs an approval, or from a caller without limits the header{" "}
          <code className="quoted nowrap">Hushpost-Confirm: true</code>.
        </>
      )}
    </p>
  );
}

export function GatewayOverview({ gateway, environments }: GatewayProps) {
  const { data, error, refetch } = useQuery(gatewaysQuery(gateway.projectId));
  const baseUrl = data?.find(({ id }) => id === gateway.id)?.baseUrl;

  return (
    <Loaded query={{ data: baseUrl, error, refetch }}>
      {(url) => (
        <div className="stack loose padded">
          {gateway.description && <p className="description">{gateway.description}</p>}
          <Section title="Base URL">
            <CopyableLines what="Base URL" text={url} />
            <WhatItLetsThrough gateway={gateway} environments={environments} />
          </Section>
          <LinesToPaste gateway={gateway} baseUrl={url} />
          <RecentCalls gateway={gateway} environments={environments} />
        </div>
      )}
    </Loaded>
  );
}

import { write } from "./cache";
import { api, at, unwrap } from "./client";
import type { EnvironmentIds, Gateway, GatewayFields, Preview } from "./types";

export const createGateway = (projectId: string, body: GatewayFields) =>
  write(unwrap(api.POST("/api/v1/projects/{id}/gateways", { ...at(projectId), body })), "list");

/** A request to the gateway's `url` with nothing of a caller's in it: all that it holds is added by hushpost. */
export async function previewBareCall(gateway: Gateway, environments: EnvironmentIds) {
  const body = { ...environments, draft: { url: gateway.url } };
  const reply = await unwrap(
    api.POST("/api/v1/scopes/{id}/preview", { ...at(gateway.folderId ?? gateway.projectId), body }),
  );
  // With a draft, the reply is the whole preview.
  return (reply as Preview).request;
}

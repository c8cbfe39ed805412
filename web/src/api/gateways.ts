import { queryOptions } from "@tanstack/react-query";
import { write } from "./cache";
import { api, at, unwrap } from "./client";
import type { Gateway, GatewayFields } from "./types";

export const createGateway = (projectId: string, body: GatewayFields) =>
  write(unwrap(api.POST("/api/v1/projects/{id}/gateways", { ...at(projectId), body })), "list");

/** A request to the gateway's `url` with nothing of a caller's in it: all that it holds is added by hushpost. */
export const bareCallQuery = (gateway: Gateway) =>
  queryOptions({
    queryKey: ["preview", "bareCall", gateway],
    queryFn({ signal }) {
      const { url, folderId, projectId, workspaceEnvironmentId, projectEnvironmentId } = gateway;
      const body = { workspaceEnvironmentId, projectEnvironmentId, draft: { url } };
      return unwrap(api.POST("/api/v1/scopes/{id}/portable", { ...at(folderId ?? projectId), body, signal }));
    },
    gcTime: 0,
  });

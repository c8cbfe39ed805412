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
    queryFn: ({ signal }) => unwrap(api.GET("/api/v1/gateways/{id}/portable", { ...at(gateway.id), signal })),
    gcTime: 0,
  });

import { write } from "./cache";
import { api, at, unwrap } from "./client";
import type { GatewayFields } from "./types";

export const createGateway = (projectId: string, body: GatewayFields) =>
  write(unwrap(api.POST("/api/v1/projects/{id}/gateways", { ...at(projectId), body })), "list");

import { write } from "./cache";
import { api, at, unwrap } from "./client";
import type { SendOptions } from "./types";

export const authorizationUrl = async (requestId: string, call: SendOptions, redirectUri: string) =>
  (
    await write(
      unwrap(api.POST("/api/v1/requests/{id}/authorization-url", { ...at(requestId), body: { call, redirectUri } })),
    )
  ).url;

export const redeemCode = (requestId: string, call: SendOptions, state: string, code: string) =>
  write(
    unwrap(api.POST("/api/v1/requests/{id}/authorization", { ...at(requestId), body: { call, state, code } })),
    "preview",
  );

export const forgetTokens = (projectId: string) =>
  write(unwrap(api.DELETE("/api/v1/projects/{id}/oauth-tokens", at(projectId))), "preview");

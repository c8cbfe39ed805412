import { write } from "./cache";
import { api, at, unwrap } from "./client";
import { routeOfCall } from "./scratch";
import type { SendOptions } from "./types";

export async function authorizationUrl(requestId: string, call: SendOptions, redirectUri: string) {
  const { collection, options } = routeOfCall(requestId, call);
  const body = { call: options.body, redirectUri };
  const reply = await write(unwrap(api.POST(`/api/v1/${collection}/{id}/authorization-url`, { ...options, body })));
  return reply.url;
}

export function redeemCode(requestId: string, call: SendOptions, state: string, code: string) {
  const { collection, options } = routeOfCall(requestId, call);
  const body = { call: options.body, state, code };
  return write(unwrap(api.POST(`/api/v1/${collection}/{id}/authorization`, { ...options, body })), "preview");
}

export const forgetTokens = (projectId: string) =>
  write(unwrap(api.DELETE("/api/v1/projects/{id}/oauth-tokens", at(projectId))), "preview");

import { queryOptions } from "@tanstack/react-query";
import { write } from "./cache";
import { api, at, items, unwrap } from "./client";
import type { Role, SignOnLists } from "./types";

export const signInOptionsQuery = queryOptions({
  queryKey: ["team", "signInOptions"],
  queryFn: () => unwrap(api.GET("/api/v1/sign-in-options")),
});

export const signOnSettingsQuery = queryOptions({
  queryKey: ["team", "signOnSettings"],
  queryFn: () => unwrap(api.GET("/api/v1/sign-on")),
});

export const setSignOnLists = (body: SignOnLists) => write(unwrap(api.PUT("/api/v1/sign-on", { body })), "team");

export const disableUser = (id: string) => write(unwrap(api.POST("/api/v1/users/{id}/disable", at(id))), "team");

export const enableUser = (id: string) => write(unwrap(api.POST("/api/v1/users/{id}/enable", at(id))), "team");

export const unlinkUser = (id: string) => write(unwrap(api.DELETE("/api/v1/users/{id}/subject", at(id))), "team");

const MAPPINGS = "/api/v1/workspaces/{id}/group-mappings";
const MAPPING = "/api/v1/workspaces/{id}/group-mappings/{mappingId}";

export const groupMappingsQuery = (workspaceId: string) =>
  queryOptions({
    queryKey: ["team", "groupMappings", workspaceId],
    queryFn: () => items(api.GET(MAPPINGS, at(workspaceId))),
  });

export const mapGroup = (workspaceId: string, body: { group: string; role: Role }) =>
  write(unwrap(api.POST(MAPPINGS, { ...at(workspaceId), body })), "team");

export const setGroupRole = (id: string, mappingId: string, role: Role) =>
  write(unwrap(api.PUT(MAPPING, { params: { path: { id, mappingId } }, body: { role } })), "me", "team");

export const unmapGroup = (id: string, mappingId: string) =>
  write(unwrap(api.DELETE(MAPPING, { params: { path: { id, mappingId } } })), "me", "team");

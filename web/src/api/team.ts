import { infiniteQueryOptions, queryOptions } from "@tanstack/react-query";
import { write } from "./cache";
import { api, at, items, unwrap } from "./client";
import { inPages, pageOf } from "./pages";
import type { Membership, NewToken } from "./types";

export const usersQuery = queryOptions({ queryKey: ["team", "users"], queryFn: () => items(api.GET("/api/v1/users")) });

export const createUser = (body: { name: string; email: string }) =>
  write(unwrap(api.POST("/api/v1/users", { body })), "team");

export const inviteAgain = (id: string) => write(unwrap(api.POST("/api/v1/users/{id}/invite", at(id))));

export const deleteUser = (id: string) => write(unwrap(api.DELETE("/api/v1/users/{id}", at(id))), "team");

export const membersQuery = (workspaceId: string) =>
  queryOptions({
    queryKey: ["team", "members", workspaceId],
    queryFn: () => items(api.GET("/api/v1/workspaces/{id}/members", at(workspaceId))),
  });

const MEMBER = "/api/v1/workspaces/{id}/members/{userId}";

export const setMember = (id: string, userId: string, body: Membership) =>
  write(unwrap(api.PUT(MEMBER, { params: { path: { id, userId } }, body })), "me", "team");

export const removeMember = (id: string, userId: string) =>
  write(unwrap(api.DELETE(MEMBER, { params: { path: { id, userId } } })), "me", "team");

/** A workspace's service tokens, or without one the user's own. */
export const tokensQuery = (workspaceId?: string) =>
  queryOptions({
    queryKey: ["team", "tokens", workspaceId],
    queryFn: () =>
      items(workspaceId ? api.GET("/api/v1/workspaces/{id}/tokens", at(workspaceId)) : api.GET("/api/v1/me/tokens")),
  });

export const createToken = (workspaceId: string | undefined, body: NewToken) =>
  write(
    unwrap(
      workspaceId
        ? api.POST("/api/v1/workspaces/{id}/tokens", { ...at(workspaceId), body })
        : api.POST("/api/v1/me/tokens", { body }),
    ),
    "team",
  );

export const approveLogin = (body: { hash: string; name: string }) =>
  write(unwrap(api.POST("/api/v1/me/logins", { body })), "team");

export const revokeToken = (id: string) => write(unwrap(api.DELETE("/api/v1/tokens/{id}", at(id))), "team");

/** A workspace's, or without one the whole server's. */
export const auditQuery = (workspaceId?: string) =>
  infiniteQueryOptions({
    queryKey: ["team", "audit", workspaceId],
    queryFn: ({ pageParam: cursor }) =>
      unwrap(
        workspaceId
          ? api.GET("/api/v1/workspaces/{id}/audit", pageOf(workspaceId, cursor))
          : api.GET("/api/v1/audit", { params: { query: { cursor } } }),
      ),
    ...inPages,
  });

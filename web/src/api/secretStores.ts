import { queryOptions } from "@tanstack/react-query";
import { write } from "./cache";
import { api, at, items, unwrap } from "./client";
import type { SecretStoreFields } from "./types";

export const storesQuery = (workspaceId: string) =>
  queryOptions({
    queryKey: ["stores", workspaceId],
    queryFn: () => items(api.GET("/api/v1/workspaces/{id}/secret-stores", at(workspaceId))),
  });

export const loansQuery = queryOptions({
  queryKey: ["stores", "loans"],
  queryFn: () => items(api.GET("/api/v1/loans")),
});

export const createStore = (workspaceId: string, body: SecretStoreFields) =>
  write(unwrap(api.POST("/api/v1/workspaces/{id}/secret-stores", { ...at(workspaceId), body })), "stores", "preview");

export const replaceStore = (id: string, body: SecretStoreFields) =>
  write(unwrap(api.PUT("/api/v1/secret-stores/{id}", { ...at(id), body })), "stores", "preview");

export const deleteStore = (id: string) =>
  write(unwrap(api.DELETE("/api/v1/secret-stores/{id}", at(id))), "stores", "preview");

export const testStore = (id: string) => write(unwrap(api.POST("/api/v1/secret-stores/{id}/test", at(id))));

import { queryOptions } from "@tanstack/react-query";
import { queryClient, refresh, write } from "./cache";
import { api, at, atRevision, items, unwrap } from "./client";
import type { Variable } from "./types";

export const variablesQuery = (scopeId: string) =>
  queryOptions({
    queryKey: ["variables", scopeId],
    queryFn: () => items(api.GET("/api/v1/scopes/{id}/variables", at(scopeId))),
  });

export const createVariable = (scopeId: string, body: Partial<Variable> & { name: string }) =>
  write(unwrap(api.POST("/api/v1/scopes/{id}/variables", { ...at(scopeId), body })), "variables", "preview");

export async function updateVariable({ id, scopeId }: Variable, body: Partial<Variable>, revision: number) {
  const saved = await write(unwrap(api.PATCH("/api/v1/variables/{id}", { ...atRevision(id, revision), body })));
  await queryClient.cancelQueries(variablesQuery(scopeId));
  queryClient.setQueryData(variablesQuery(scopeId).queryKey, (list) =>
    list?.map((each) => (each.id === id ? saved : each)),
  );
  void refresh("preview");
  return saved;
}

export const deleteVariable = ({ id }: Variable) =>
  write(unwrap(api.DELETE("/api/v1/variables/{id}", at(id))), "variables", "preview");

/** Not a query: a secret's text must not stay in the cache. */
export const revealVariable = async ({ id }: Variable) =>
  (await unwrap(api.POST("/api/v1/variables/{id}/reveal", at(id)))).value;

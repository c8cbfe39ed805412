import { queryOptions } from "@tanstack/react-query";
import { queryClient, refresh, write } from "./cache";
import { api, at, atRevision, items, unwrap } from "./client";
import type { Variable } from "./types";

export const readVariables = (scopeId: string) => items(api.GET("/api/v1/scopes/{id}/variables", at(scopeId)));

export const variablesQuery = (scopeId: string) =>
  queryOptions({
    queryKey: ["variables", scopeId],
    queryFn: () => readVariables(scopeId),
  });

/** Puts the reply to a write into the cached list, so that the table has it without another round trip. */
async function cacheSaved(saving: Promise<Variable>) {
  const saved = await write(saving);
  const { queryKey } = variablesQuery(saved.scopeId);

  // A read under way may have begun before the write. It may also bring a colleague's change, so it is made again.
  const wasReading = queryClient.isFetching({ queryKey }) > 0;
  await queryClient.cancelQueries({ queryKey });
  queryClient.setQueryData(queryKey, (list) => list && withVariable(list, saved));
  if (wasReading) void queryClient.invalidateQueries({ queryKey });

  void refresh("preview");
  return saved;
}

function withVariable(list: Variable[], saved: Variable) {
  const index = list.findIndex(({ id }) => id === saved.id);
  return index < 0 ? [...list, saved] : list.with(index, saved);
}

export const createVariable = (scopeId: string, body: Partial<Variable> & { name: string }) =>
  cacheSaved(unwrap(api.POST("/api/v1/scopes/{id}/variables", { ...at(scopeId), body })));

export const updateVariable = ({ id }: Variable, body: Partial<Variable>, revision: number) =>
  cacheSaved(unwrap(api.PATCH("/api/v1/variables/{id}", { ...atRevision(id, revision), body })));

export const deleteVariable = ({ id }: Variable) =>
  write(unwrap(api.DELETE("/api/v1/variables/{id}", at(id))), "variables", "preview", "bin");

/** Not a query: a secret's text must not stay in the cache. */
export const revealVariable = async ({ id }: Variable) =>
  (await unwrap(api.POST("/api/v1/variables/{id}/reveal", at(id)))).value;

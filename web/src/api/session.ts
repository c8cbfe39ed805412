import { queryOptions } from "@tanstack/react-query";
import { queryClient, write } from "./cache";
import { api, at, hasStatus, items, unwrap } from "./client";
import type { Credentials, Me } from "./types";

/** Who is signed in, or null. */
export const meQuery = queryOptions({
  queryKey: ["me"],
  queryFn: (): Promise<Me | null> =>
    unwrap(api.GET("/api/v1/me")).catch((error: unknown) => {
      if (hasStatus(error, 401)) return null;
      throw error;
    }),
});

export async function signIn(body: Credentials) {
  const me = await unwrap(api.POST("/api/v1/sessions", { body }));
  await queryClient.cancelQueries(meQuery);
  // What was read under an earlier session may not be this user's to see.
  queryClient.removeQueries({ predicate: ({ queryKey }) => queryKey[0] !== "me" });
  queryClient.setQueryData(meQuery.queryKey, me);
}

/** A session that has ended already is no failure. */
export async function endThisSession() {
  await unwrap(api.DELETE("/api/v1/sessions/current")).catch((error: unknown) => {
    if (!hasStatus(error, 401)) throw error;
  });
}

export const setPassword = (body: { password: string; currentPassword?: string }) =>
  write(unwrap(api.PUT("/api/v1/me/password", { body })), "me", "team");

export const sessionsQuery = queryOptions({
  queryKey: ["team", "sessions"],
  queryFn: () => items(api.GET("/api/v1/sessions")),
});

export const endSession = (id: string) => write(unwrap(api.DELETE("/api/v1/sessions/{id}", at(id))), "team");

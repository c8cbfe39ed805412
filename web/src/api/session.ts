import { queryOptions } from "@tanstack/react-query";
import { queryClient } from "./cache";
import { api, hasStatus, unwrap } from "./client";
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

export async function signOut() {
  await unwrap(api.DELETE("/api/v1/sessions/current"));
  // A new page forgets every reply, draft and override.
  location.assign("/sign-in");
}

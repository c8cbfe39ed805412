import { useRef } from "react";
import { queryClient } from "../api/cache";
import { createUser, inviteAgain, usersQuery } from "../api/team";
import type { User } from "../api/types";

const readUsers = () => queryClient.fetchQuery({ ...usersQuery, staleTime: 0 });

/**
 * Makes a user, and gives their invitation. It can be tried again after a failure: a user whom an earlier try has made
 * gets a new link, since the server gives each link only once.
 */
export function useInvite() {
  const usersBefore = useRef<User[]>(undefined);

  return async function invite(invited: { name: string; email: string }) {
    const users = await readUsers();
    usersBefore.current ??= users;
    const before = usersBefore.current;

    const user = users.find(({ email }) => email?.toLowerCase() === invited.email.trim().toLowerCase());
    const isFromEarlierTry = user && !before.some(({ id }) => id === user.id);
    return isFromEarlierTry ? inviteAgain(user.id) : createUser(invited);
  };
}

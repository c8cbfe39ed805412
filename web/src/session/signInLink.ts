import { create } from "zustand";
import { signIn } from "../api/session";

interface SignInLink {
  /** A link that signs in is being redeemed. */
  pending: boolean;
  error?: Error;
  /** The code of an invitation that has not been accepted yet. */
  invitation?: string;
}

/** The state of the one-time link that the page was opened with, if any. */
export const useSignInLink = create<SignInLink>(() => ({ pending: false }));

function redeem() {
  const link = location.hash.slice(1);
  const { pathname } = location;
  if (!link || (pathname !== "/sign-in" && pathname !== "/invite")) return;

  // An invitation is spent only together with a password. It stays in the address until then, to outlast a reload.
  if (pathname === "/invite") return useSignInLink.setState({ invitation: link });

  // Keeps the code out of the address bar and the browser's history.
  history.replaceState(null, "", pathname);
  useSignInLink.setState({ pending: true });
  signIn({ link }).then(
    () => useSignInLink.setState({ pending: false, error: undefined }),
    (error: Error) => useSignInLink.setState({ pending: false, error }),
  );
}

/** Outside React, which may run an effect twice: a link works only once. */
export function watchForSignInLink() {
  redeem();
  // Pasting a link over the sign-in page changes only the fragment.
  window.addEventListener("hashchange", redeem);
}

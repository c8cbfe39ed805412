import { useEffect, useState } from "react";

const ERROR_PARAMETER = "signOnError";

/** By the codes of src/service/identity/sign_on/refusal.rs. */
const refusals = new Map([
  ["expired", "That sign-in took too long, was used already, or began in another browser. Try again."],
  ["denied", "It was cancelled, or your provider does not let you use hushpost."],
  ["unreachable", "The sign-on provider cannot be reached. Try again later, or tell the administrator."],
  ["unusable", "The provider's answer could not be accepted. The server's log says why, so tell the administrator."],
  ["unverified", "Your provider has not verified your email. Verify it there, or ask the administrator."],
  ["unlisted", "You have no account here. Ask the administrator to invite you, or to list your domain or group."],
  ["taken", "The account with your email belongs to another person at the provider. Ask the administrator."],
  ["disabled", "Your account is disabled. Only the administrator can enable it."],
]);

const OTHER_REFUSAL = "The server could not finish it. Try again.";

/** Leaves for the provider, to come back to the page at `returnTo`. */
export function signOn(returnTo: string) {
  location.assign(`/api/v1/oidc/start?${new URLSearchParams({ returnTo })}`);
}

/** Why the sign-on that led to this page failed, if one did. It is taken out of the address. */
export function useSignOnRefusal() {
  const [code] = useState(() => new URLSearchParams(location.search).get(ERROR_PARAMETER));

  useEffect(() => {
    if (code === null) return;
    const address = new URL(location.href);
    address.searchParams.delete(ERROR_PARAMETER);
    history.replaceState(history.state, "", address);
  }, [code]);

  return code === null ? undefined : (refusals.get(code) ?? OTHER_REFUSAL);
}

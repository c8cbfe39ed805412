import { useEffect } from "react";
import type { HeldToken } from "../api/types";
import { markStale } from "../live/stale";
import { Badge } from "../ui/feedback";
import { formatTime } from "../ui/format";

/** A browser fires a longer timer at once. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;
/** The server says whether a token has expired, and its clock may be behind this one. */
const ASK_AGAIN_MS = 2_000;

function useRefreshAtExpiry(token: HeldToken | null | undefined) {
  const expiresAt = token?.expired ? undefined : token?.expiresAt;
  useEffect(() => {
    if (!expiresAt) return;

    const askAgain = () => markStale({ queryKey: ["preview"] });
    const leftMs = Math.max(Date.parse(expiresAt) - Date.now(), ASK_AGAIN_MS);
    const timer = setInterval(askAgain, Math.min(leftMs, LONGEST_TIMER_MS));
    return () => clearInterval(timer);
  }, [expiresAt]);
}

interface TokenStatusProps {
  token: HeldToken | null | undefined;
  /** Only the user can get a first token, by pressing Authorize. */
  needsConsent: boolean;
}

function detailOf({ token, needsConsent }: TokenStatusProps) {
  if (!token) {
    return needsConsent ? "Authorize once for these environments." : "A send fetches a token when it needs one.";
  }
  if (!token.expired) {
    return token.expiresAt ? `Until ${formatTime(token.expiresAt)}.` : "The provider did not say until when.";
  }
  return needsConsent && !token.renewable ? "Authorize again." : "The next send renews it.";
}

/** Whether the server holds a token of the user's for this auth, and until when. */
export function TokenStatus(props: TokenStatusProps) {
  const { token } = props;
  useRefreshAtExpiry(token);
  return (
    <>
      {!token && <Badge>No token</Badge>}
      {token?.expired && <Badge tone="warn">Token expired</Badge>}
      {token && !token.expired && <Badge tone="good">Token held</Badge>} {detailOf(props)}
    </>
  );
}

import { useMutation, useQuery } from "@tanstack/react-query";
import { ExternalLink } from "lucide-react";
import { forgetTokens } from "../api/oauth";
import { thingQuery } from "../api/things";
import type { OpenRequest } from "../request/useOpenRequest";
import { useMay } from "../team/permissions";
import { Button } from "../ui/Button";
import { ErrorNotice } from "../ui/feedback";
import { attempt, toast } from "../ui/toasts";
import { authorize } from "./authorize";
import { TokenStatus } from "./TokenStatus";

/** The user's own token for a request whose auth, set or inherited, is OAuth 2. */
export function OAuthToken({ request, preview, isPreviewAwaited, call }: OpenRequest) {
  const holderId = request.auth.type === "inherit" ? preview.data?.auth.from?.scopeId : undefined;
  const holder = useQuery({ ...thingQuery(holderId ?? ""), enabled: Boolean(holderId) }).data;
  const auth = holder && "auth" in holder ? holder.auth : request.auth;
  const consent = useMutation({
    mutationFn: (started: Promise<void>) => started,
    onSuccess: () => toast("Authorized. The server holds your token."),
  });
  if (!useMay("runner") || auth.type !== "oauth2") return null;
  const needsConsent = auth.grant === "authorizationCode";
  // A token is held for one choice of environments.
  const shown = isPreviewAwaited ? undefined : preview.data;

  return (
    <div className="stack tight">
      <div className="row panel">
        <p className="grow soft small" role="status" aria-label="Your token">
          {consent.isPending && "Go on in the provider's window."}
          {!consent.isPending && shown && <TokenStatus token={shown.auth.token} needsConsent={needsConsent} />}
        </p>
        <Button
          small
          variant="ghost"
          title="All of yours in this project"
          onClick={() => attempt(forgetTokens(request.projectId).then(() => toast("Tokens forgotten")))}
        >
          Forget my tokens
        </Button>
        {needsConsent && (
          <Button small icon={ExternalLink} onClick={() => consent.mutate(authorize(request.id, call))}>
            Authorize
          </Button>
        )}
      </div>
      <ErrorNotice error={consent.error} />
    </div>
  );
}

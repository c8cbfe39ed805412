import { useMutation, useQuery } from "@tanstack/react-query";
import { ExternalLink } from "lucide-react";
import { forgetTokens } from "../api/oauth";
import { thingQuery } from "../api/things";
import type { OpenRequest } from "../request/useOpenRequest";
import { useMay } from "../team/roles";
import { Button } from "../ui/Button";
import { ErrorNotice } from "../ui/feedback";
import { attempt, toast } from "../ui/toasts";
import { authorize } from "./authorize";

/** The user's own token for a request whose auth, set or inherited, is OAuth 2. */
export function OAuthToken({ request, preview, call }: OpenRequest) {
  const holderId = request.auth.type === "inherit" ? preview.data?.auth.from?.scopeId : undefined;
  const holder = useQuery({ ...thingQuery(holderId ?? ""), enabled: Boolean(holderId) }).data;
  const auth = holder && "auth" in holder ? holder.auth : request.auth;
  const consent = useMutation({
    mutationFn: (started: Promise<void>) => started,
    onSuccess: () => toast("Authorized. The server holds your token."),
  });
  if (!useMay("runner") || auth.type !== "oauth2") return null;
  const needsConsent = auth.grant === "authorizationCode";

  return (
    <div className="stack tight">
      <div className="row panel">
        <p className="grow soft small" role="status">
          {consent.isPending
            ? "Go on in the provider's window."
            : needsConsent
              ? "Authorize once for these environments."
              : "A send fetches a token when it needs one."}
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

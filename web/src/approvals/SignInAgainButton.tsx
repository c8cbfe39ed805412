import { useMutation } from "@tanstack/react-query";
import { write } from "../api/cache";
import { endThisSession } from "../api/session";
import { Button } from "../ui/Button";
import { ErrorNotice } from "../ui/feedback";

/** Ends the session and keeps the page's URL, so the next sign-in leads back here. */
export function SignInAgainButton() {
  const ending = useMutation({ mutationFn: () => write(endThisSession(), "me") });
  return (
    <div>
      <Button busy={ending.isPending} onClick={() => ending.mutate()}>
        Sign in again
      </Button>
      <ErrorNotice error={ending.error} />
    </div>
  );
}

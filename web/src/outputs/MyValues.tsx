import { forgetTokens } from "../api/oauth";
import { Cookies } from "../cookies/Cookies";
import type { ScopeProps } from "../scope/panels";
import { Button } from "../ui/Button";
import { confirm } from "../ui/dialogs";
import { Section } from "../ui/Section";
import { toast } from "../ui/toasts";
import { Outputs } from "./Outputs";

function Tokens({ projectId }: { projectId: string }) {
  const forget = () =>
    confirm(
      "Forget your OAuth tokens?",
      "Your next send fetches a new one, or asks you to authorize again. Other people keep theirs.",
      "Forget",
      () => forgetTokens(projectId).then(() => toast("Tokens forgotten")),
    );

  return (
    <Section
      title="OAuth tokens"
      hint="The server keeps the tokens that OAuth 2 fetches for you, and shows them to nobody. A request's Auth tab says whether it holds one."
      action={
        <Button small onClick={forget}>
          Forget my tokens
        </Button>
      }
    />
  );
}

/** All that the server keeps for the user alone in a project. */
export function MyValues({ scope, environments }: ScopeProps<"project">) {
  return (
    <div className="stack loose padded">
      <Outputs projectId={scope.id} environments={environments} />
      <Cookies projectId={scope.id} environments={environments} />
      <Tokens projectId={scope.id} />
    </div>
  );
}

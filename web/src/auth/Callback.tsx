import { KeyRound } from "lucide-react";
import { EmptyState } from "../ui/feedback";

/** What the provider's window shows if the browser does not let it close itself. */
export function Callback() {
  return (
    <main>
      <h1 className="visually-hidden">Authorization</h1>
      <EmptyState icon={KeyRound} title="You can close this window">
        The provider's answer went to the page on which you pressed Authorize.
      </EmptyState>
    </main>
  );
}

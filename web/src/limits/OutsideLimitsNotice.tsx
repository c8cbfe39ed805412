import { slotLabels, type Slot } from "../environments/slots";
import type { Environments } from "../environments/useEnvironments";
import { Button } from "../ui/Button";
import { Notice } from "../ui/feedback";

export const ENVIRONMENT_NOT_ALLOWED = "Environment not allowed";

/** For a request whose saved environment the user may not use. */
export function OutsideLimitsNotice({ slot, environments }: { slot: Slot; environments: Environments }) {
  return (
    <Notice tone="warn" title={ENVIRONMENT_NOT_ALLOWED}>
      <p>
        The {slotLabels[slot].toLowerCase()} that this request selects is outside your limits. Choose another. It
        applies to the whole project, for you alone.
      </p>
      <div className="row wrap">
        {environments.lists[slot].map(({ id, name }) => (
          <Button key={id} small onClick={() => environments.switchTo(slot, id)}>
            Use {name}
          </Button>
        ))}
        <Button small onClick={() => environments.switchTo(slot, null)}>
          Use none
        </Button>
      </div>
    </Notice>
  );
}

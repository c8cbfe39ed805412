import { Pencil, Plus, X } from "lucide-react";
import type { Override, Warning } from "../api/types";
import { setOverride } from "../request/sending";
import { Button, IconButton } from "../ui/Button";
import { openDialog } from "../ui/dialogs";
import { Badge } from "../ui/feedback";
import { lazyDialog } from "../ui/lazy";
import { EmptySecret, MASK, Value } from "../ui/MaskedText";
import { Section } from "../ui/Section";
import { namesWarnedOf, UNUSED_OVERRIDE } from "./warnings";

const OverrideDialog = lazyDialog(() => import("./OverrideDialog"), "OverrideDialog");

export function editOverride(requestId: string, initial: Partial<Override>) {
  openDialog(<OverrideDialog requestId={requestId} initial={{ name: "", value: "", secret: false, ...initial }} />);
}

function OverrideValue({ override }: { override: Override }) {
  if (!override.secret) return <Value text={override.value} />;
  return override.value === "" ? <EmptySecret /> : <Value text={MASK} />;
}

interface OverridesProps {
  requestId: string;
  overrides: Override[];
  /** The preview's. One about an override is shown in that override's row. */
  warnings: Warning[];
}

export function Overrides({ requestId, overrides, warnings }: OverridesProps) {
  const unused = namesWarnedOf(warnings, UNUSED_OVERRIDE);
  return (
    <Section
      title="Overrides"
      hint="For the next send only. Never saved."
      action={
        <Button small variant="ghost" icon={Plus} onClick={() => editOverride(requestId, {})}>
          Add override
        </Button>
      }
    >
      {overrides.length > 0 && (
        <ul className="boxed-list">
          {overrides.map((override) => (
            <li key={override.name} className="row override">
              <code>{override.name}</code>
              <span className="soft">=</span>
              <span className="grow truncate">
                <OverrideValue override={override} />
              </span>
              {unused.includes(override.name) && <Badge tone="warn">Nothing uses it</Badge>}
              <IconButton
                icon={Pencil}
                label={`Edit the override of ${override.name}`}
                onClick={() => editOverride(requestId, override)}
              />
              <IconButton
                icon={X}
                label={`Remove the override of ${override.name}`}
                onClick={() => setOverride(requestId, override.name)}
              />
            </li>
          ))}
        </ul>
      )}
    </Section>
  );
}

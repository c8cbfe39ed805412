/** The notices about a thing's draft that show a comparison. */

import type { Thing } from "../api/types";
import { describeFields } from "../diff/describeFields";
import { DiffView } from "../diff/DiffView";
import { useKnownNames } from "../diff/useKnownNames";
import { ConflictNotice } from "../drafts/ConflictNotice";
import type { Conflict } from "../drafts/useDraft";
import { Button } from "../ui/Button";
import { Notice } from "../ui/feedback";

export function ThingConflict({ thing, conflict }: { thing: Thing; conflict: Conflict }) {
  return <ConflictNotice conflict={conflict} names={useKnownNames(thing)} />;
}

export function SetAside({ thing, changes, onDiscard }: { thing: Thing; changes: object; onDiscard: () => void }) {
  const names = useKnownNames(thing);
  return (
    <Notice alert tone="warn" title="You may no longer edit here, so your unsaved edits are set aside">
      <p>The page shows what is saved, and only that can be sent. The edits return if your role does.</p>
      <details className="set-aside">
        <summary>Show my edits</summary>
        <DiffView
          before={describeFields(thing, names)}
          after={describeFields({ ...thing, ...changes }, names)}
          beforeLabel="Saved"
          afterLabel="You"
        />
      </details>
      <div className="row">
        <Button small onClick={onDiscard}>
          Discard my edits
        </Button>
      </div>
    </Notice>
  );
}

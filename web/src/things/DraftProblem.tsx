import type { Thing } from "../api/types";
import { TYPE_AGAIN } from "../drafts/credentials";
import { useKept } from "../drafts/keeping";
import type { Revised } from "../drafts/store";
import type { Draft } from "../drafts/useDraft";
import { ErrorNotice, Notice } from "../ui/feedback";
import { lazyPart } from "../ui/lazy";

const ConflictNotice = lazyPart(() => import("../drafts/ConflictNotice"), "ConflictNotice");
const SetAside = lazyPart(() => import("./comparingNotices"), "SetAside");
const ThingConflict = lazyPart(() => import("./comparingNotices"), "ThingConflict");

const isThing = (saved: Revised): saved is Thing => "kind" in saved;

function TypeAgain({ places }: { places: string[] }) {
  return (
    <Notice alert tone="warn" title="Your edits are back, but the browser keeps no credential">
      <p>
        Type it again where <code>{TYPE_AGAIN}</code> stands. Nothing is saved or sent until then.
      </p>
      <ul className="bullets">
        {places.map((place) => (
          <li key={place}>{place}</li>
        ))}
      </ul>
    </Notice>
  );
}

interface DraftProblemProps<Saved extends Edited, Edited> {
  draft: Draft<Saved, Edited>;
  /** For a variable, whose controls are labelled with its name. */
  rowName?: string;
}

/** All that stands between a draft and its being saved, or kept. */
export function DraftProblem<Saved extends Edited, Edited extends Revised>({
  draft,
  rowName,
}: DraftProblemProps<Saved, Edited>) {
  const { saved, conflict, toTypeAgain, setAside } = draft;
  const isNotKept = useKept((kept) => kept[saved.id] === "nothing");
  const thing = isThing(saved) ? saved : undefined;

  return (
    <>
      <ErrorNotice title="Not saved. Your edits are still here." error={draft.error} rowName={rowName} />
      {conflict &&
        (thing ? <ThingConflict thing={thing} conflict={conflict} /> : <ConflictNotice conflict={conflict} />)}
      {toTypeAgain.length > 0 && <TypeAgain places={toTypeAgain} />}
      {setAside && thing && <SetAside thing={thing} changes={setAside} onDiscard={draft.discard} />}
      {isNotKept && (
        <Notice alert tone="warn" title="The browser's storage is full or turned off">
          <p>These edits last only as long as this page, so save them before you leave it.</p>
        </Notice>
      )}
    </>
  );
}

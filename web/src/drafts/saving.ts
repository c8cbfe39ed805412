import { queryClient, refresh } from "../api/cache";
import { hasStatus } from "../api/client";
import { thingQuery } from "../api/things";
import { variablesQuery } from "../api/variables";
import { rebase } from "../merge/rebase";
import { placesToTypeAgain } from "./credentials";
import { differences, mergeWith } from "./merging";
import { draftOf, isVariable, putDraft, type Entry, type Revised, type Update } from "./store";

async function readNewest<Saved extends Revised>(saved: Saved) {
  if (isVariable(saved)) {
    const variables: Revised[] = await queryClient.fetchQuery({ ...variablesQuery(saved.scopeId), staleTime: 0 });
    return variables.find(({ id }) => id === saved.id) as Saved | undefined;
  }
  const thing: Revised = await queryClient.fetchQuery({ ...thingQuery(saved.id), staleTime: 0 });
  return thing as Saved;
}

/** What was typed while a save was under way, on top of the server's reply. The reply may have lifted a credential. */
function typedSince<Saved extends Edited, Edited extends Revised>(
  sent: Entry<Saved, Edited>,
  current: Entry<Saved, Edited>,
  reply: Saved,
): Entry<Saved, Edited> {
  const versions = {
    base: { ...sent.saved, ...sent.changes },
    mine: { ...sent.saved, ...current.changes },
    theirs: reply,
  };
  const { mine } = rebase<Edited>(versions, () => "mine");
  return { saved: reply, base: reply, changes: differences<Edited>(mine, reply), update: current.update };
}

/** Saves the edits to `saved`, unless a conflict is open or a credential is missing. The call starts at once. */
export async function saveDraft<Saved extends Edited, Edited extends Revised>(
  saved: Saved,
  usualUpdate: Update<Saved, Edited>,
): Promise<void> {
  const latest = () => draftOf<Saved, Edited>(saved.id);
  const entry = latest();
  if (!entry) return;
  if (entry.saving) return putDraft({ ...entry, queued: true });

  const { entry: sent, overlaps } = mergeWith(entry, saved);
  const isHeldUp = overlaps.length > 0 || placesToTypeAgain(sent.changes).length > 0;
  if (isHeldUp || Object.keys(sent.changes).length === 0) return putDraft(sent);

  putDraft({ ...sent, saving: true, error: undefined });
  try {
    const update = sent.update ?? usualUpdate;
    const reply = await update(sent.saved, sent.changes, sent.saved.revision);

    const current = latest();
    if (current) putDraft(typedSince(sent, current, reply));
    if (current?.queued) await saveDraft(reply, usualUpdate);
  } catch (error) {
    // Someone else saved first. Their version is merged like any other, and the save goes on from there.
    const newest = hasStatus(error, 412) ? await readNewest(saved).catch(() => undefined) : undefined;
    const goesOn = newest !== undefined && newest.revision > sent.saved.revision;
    if (hasStatus(error, 404)) void refresh("thing");

    const current = latest();
    if (current) putDraft({ ...current, saving: false, queued: false, error: goesOn ? undefined : (error as Error) });
    if (goesOn) await saveDraft(newest, usualUpdate);
  }
}

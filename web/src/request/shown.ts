/** A preview as it stood on screen, and whether a later one differs from it only by the user's own doing. */

import equal from "fast-deep-equal";
import { ownWritesSince } from "../api/cache";
import { readPreview, type Shown } from "../api/previews";
import { readThing } from "../api/things";
import type { Preview } from "../api/types";

/** The variables that either preview uses, and whose definitions differ between the two. */
export function changedVariables(before: Preview, after: Preview) {
  const definitionsIn = ({ variables }: Preview, name: string) =>
    variables.find((variable) => variable.name === name)?.definitions;

  const used = [...before.variables, ...after.variables].filter((variable) => variable.used);
  const names = new Set(used.map(({ name }) => name));
  return [...names].filter((name) => !equal(definitionsIn(before, name), definitionsIn(after, name)));
}

/** Whether variables that the user has just written, or outputs, which are their own, account for the difference. */
function ownVariablesExplain(shown: Shown, again: Preview) {
  const written = ownWritesSince(shown.askedAt).flatMap(({ scopeId, name }) => (scopeId && name) || []);
  const outputs = again.variables.filter(({ origin }) => origin?.level === "output").map(({ name }) => name);
  const changed = changedVariables(shown.preview, again);

  const hasCause = written.length > 0 || changed.length > 0;
  const areOwn = changed.every((name) => written.includes(name) || outputs.includes(name));
  return hasCause && areOwn && equal(shown.preview.auth, again.auth);
}

/**
 * Whether nobody else has changed what `shown` shows. The call that it was made for is previewed again, so whatever
 * the user has typed since plays no part.
 */
export async function isUnchangedByOthers(requestId: string, shown: Shown) {
  const { call, revision } = shown.subject;
  const [again, stored] = await Promise.all([readPreview(requestId, call), readThing(requestId)]);

  // Edits can hide a change to the saved request, and they may have been undone since.
  const ownSaves = ownWritesSince(shown.askedAt).filter(({ id }) => id === requestId);
  const knownRevisions = [revision, ...ownSaves.map((save) => save.revision)];
  if (!knownRevisions.includes(stored.revision)) return false;

  return again.fingerprint === shown.preview.fingerprint || ownVariablesExplain(shown, again);
}

/** A preview as it stood on screen, and whether a later one differs from it only by the user's own doing. */

import equal from "fast-deep-equal";
import { isOwnRevision, ownWritesSince } from "../api/cache";
import { readPreview, type Shown } from "../api/previews";
import { isScratch } from "../api/scratch";
import { readThing } from "../api/things";
import type { Preview, RequestFields, SavedRequest, Thing, Variable } from "../api/types";
import type { Revised } from "../drafts/store";
import { readSecretsIn } from "./usedSecrets";

/** What shapes a send and is not in its preview, as the page had it when Send was pressed. */
export interface Unseen {
  /** The request and what holds it, with their scripts. */
  sources: Thing[];
  /** The secret variables that the request uses. */
  secrets: Variable[];
}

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
  const inheritsTheSame =
    equal(shown.preview.auth, again.auth) && equal(shown.preview.inheritedHeaders, again.inheritedHeaders);
  return hasCause && areOwn && inheritsTheSame;
}

/** Whether this page has written each revision of `stored` that came after `knownRevision`. */
function hasOnlyOwnWrites(stored: Revised, knownRevision: number) {
  for (let revision = knownRevision + 1; revision <= stored.revision; revision++) {
    if (!isOwnRevision(stored.id, revision)) return false;
  }
  return true;
}

/** A change of the user's own makes a new fingerprint, which would hide someone else's to a script or a secret. */
async function isUnseenUnchanged({ sources, secrets }: Unseen, preview: Preview) {
  const holders = sources.filter(({ kind }) => kind !== "request");
  const [storedHolders, storedSecrets] = await Promise.all([
    Promise.all(holders.map(({ id }) => readThing(id))),
    readSecretsIn(preview),
  ]);

  const scriptsOf = (thing: Thing): unknown => Reflect.get(thing, "scripts");
  const knownRevisionOf = ({ id }: Variable) => secrets.find((secret) => secret.id === id)?.revision ?? 0;
  return (
    equal(holders.map(scriptsOf), storedHolders.map(scriptsOf)) &&
    storedSecrets.every((secret) => hasOnlyOwnWrites(secret, knownRevisionOf(secret)))
  );
}

function sentFieldsOf(request: SavedRequest): RequestFields {
  const { method, url, path, query, headers, body, auth, clientCertificate, settings, scripts } = request;
  const messages = request.messages ?? [];
  return { method, url, path, query, headers, body, messages, auth, clientCertificate, settings, scripts };
}

/** Previews the call that `shown` was made for, so that whatever the user has typed or saved since plays no part. */
function previewAgain({ subject: { call, saved } }: Shown) {
  const wasSavedSince = isOwnRevision(saved.id, saved.revision + 1);
  const draft = wasSavedSince ? { ...sentFieldsOf(saved), ...call.draft } : call.draft;
  return readPreview(saved.id, { ...call, draft });
}

/** Whether nobody else has saved the request since the page read it as `saved`. */
export async function isUnsavedByOthers(saved: SavedRequest) {
  return isScratch(saved.id) || hasOnlyOwnWrites(await readThing(saved.id), saved.revision);
}

/** Whether nobody else has changed what `shown` shows. */
export async function isUnchangedByOthers(shown: Shown, unseen: Unseen) {
  const [again, isOwn] = await Promise.all([previewAgain(shown), isUnsavedByOthers(shown.subject.saved)]);

  // Edits can hide a change to the saved request, and a save can have merged one in.
  if (!isOwn) return false;
  if (again.fingerprint === shown.preview.fingerprint) return true;

  return ownVariablesExplain(shown, again) && isUnseenUnchanged(unseen, again);
}

/**
 * The way from a press of Send to the server. What was shown is what is sent, or nothing is:
 *
 *     catch up with the user's typing → ask about unsaved variables, deleted choices and a protected write → send
 *
 * Each step passes on the preview that the user saw, and the server refuses the send if its fingerprint is outdated.
 */

import equal from "fast-deep-equal";
import { refresh, writesSettled } from "../api/cache";
import { hasStatus } from "../api/client";
import { previewAfresh, readPreview, type PreviewSubject, type Shown } from "../api/previews";
import type { Preview, SendOptions } from "../api/types";
import { confirmWithout } from "../environments/DeletedChoiceNotices";
import type { DeletedChoice } from "../environments/deletedChoices";
import { confirmRefused, confirmWrite, isWrite } from "../environments/protected";
import { openDialog } from "../ui/dialogs";
import { lazyDialog } from "../ui/lazy";
import { toastFailure } from "../ui/toasts";
import { variablesSettled } from "../variables/unsaved";
import { askIfVariablesAreUnsaved } from "../variables/UnsavedVariables";
import { needsApproval, sureBlockerOf } from "./approval";
import { startSend } from "./send";
import { sendingOf, updateSending, type AskedApproval } from "./sending";
import { isUnchangedByOthers, isUnsavedByOthers, type Unseen } from "./shown";

const ChangedDialog = lazyDialog(() => import("./ChangedDialog"), "ChangedDialog");

/** The page at the moment when Send was pressed. Nothing that arrives later changes it. */
export interface Press extends Unseen {
  requestId: string;
  call: SendOptions;
  subject: PreviewSubject;
  /** The page has just opened, and has shown only its editors and pickers. */
  isBeforeFirstPreview: boolean;
  /** The names of the protected environments in use. */
  protectedNames: string[];
  deletedChoicesIn: (preview: Preview) => DeletedChoice[];
  /** An approval that a person has given, and that is not used yet. */
  approved?: AskedApproval;
  /** Called once every question is answered, for a press that was not on the request's own page. */
  onStart?: () => void;
}

export function refuseToSend(requestId: string, reason: string) {
  updateSending(requestId, { resultTab: "preview" });
  toastFailure(`Nothing was sent. ${reason}`);
}

function showFailure(requestId: string, error: unknown) {
  updateSending(requestId, { execution: undefined, error: error as Error, resultTab: "response" });
  // The request, or an environment or a release that the call names, may have been deleted.
  if (hasStatus(error, 404)) void refresh("thing", "list", "releases");
}

function showChanges({ requestId, sources }: Press, shown: Shown, now: Preview) {
  updateSending(requestId, { resultTab: "preview" });
  openDialog(<ChangedDialog shown={shown} now={now} sources={sources} />);
  void refresh("thing", "list", "variables", "preview");
}

async function sendExpecting(press: Press, shown: Shown, { confirm }: { confirm: boolean }) {
  const { requestId, subject, protectedNames, approved } = press;
  const { preview } = shown;
  const approvalId = approved?.fingerprint === preview.fingerprint ? approved.approvalId : undefined;
  const call = { ...press.call, confirm, approvalId, expect: preview.fingerprint };
  press.onStart?.();
  try {
    const execution = await startSend({ request: subject.saved, call, preview }, subject.choices);

    // The page cannot foresee a login's or a script's write, nor an environment that was protected a moment ago.
    if (execution?.error?.code === "confirmation_required") {
      confirmRefused(protectedNames, execution, () => void sendExpecting(press, shown, { confirm: true }));
    }
  } catch (error) {
    if (!hasStatus(error, 412)) return showFailure(requestId, error);

    await readPreview(requestId, shown.subject.call).then(
      (now) => showChanges(press, shown, now),
      () => showFailure(requestId, error),
    );
  }
}

function askIfProtected(press: Press, shown: Shown) {
  const { request, websocket } = shown.preview;
  const isProtectedWrite = press.protectedNames.length > 0 && (websocket || isWrite(request.method));
  // An approval counts as the confirmation.
  if (!isProtectedWrite || needsApproval(shown.preview)) return void sendExpecting(press, shown, { confirm: false });

  const blocker = sureBlockerOf(shown.preview, [...press.sources, press.call.draft ?? {}]);
  if (blocker) {
    // What blocks it may have passed by the next press.
    void refresh("preview");
    return refuseToSend(press.requestId, blocker.message);
  }
  confirmWrite(press.protectedNames, request, () => void sendExpecting(press, shown, { confirm: true }));
}

function askIfChoicesAreDeleted(press: Press, shown: Shown) {
  const deleted = press.deletedChoicesIn(shown.preview);
  if (deleted.length === 0) return askIfProtected(press, shown);

  updateSending(press.requestId, { resultTab: "preview" });
  confirmWithout(deleted, shown.preview.request, () => askIfProtected(press, shown));
}

/** For a preview that is of exactly the pressed call. */
export function sendShown(press: Press, shown: Shown) {
  askIfVariablesAreUnsaved(() => askIfChoicesAreDeleted(press, shown));
}

/** Gives the first preview if it is of the request that the editors showed. */
async function checkFirstPreview({ requestId, subject }: Press, first: Shown) {
  if (await isUnsavedByOthers(subject.saved)) return first;

  void refresh("thing");
  return refuseToSend(requestId, "Someone has just changed this request. Look it over, then send again.");
}

/** Brings the preview up to the pressed call, and gives it if all that is new in it is the user's own typing. */
async function catchUp(press: Press, shown: Shown | undefined) {
  const { requestId, subject } = press;

  const writes = await writesSettled();
  if (writes.some(({ status }) => status === "rejected")) {
    return refuseToSend(requestId, "A change that you had just made was not saved.");
  }

  await variablesSettled();
  const fresh = await previewAfresh(requestId, subject);
  if (fresh.preview.fingerprint === shown?.preview.fingerprint) return fresh;
  if (press.isBeforeFirstPreview) return checkFirstPreview(press, fresh);

  // The user knows what they typed, but not where another environment, release or tag leads.
  if (!shown || !equal(shown.subject.choices, subject.choices)) {
    return refuseToSend(requestId, "The preview was not up to date yet. Look it over, then send again.");
  }

  // This is asked after the fresh preview, so that no change of someone else's can slip in between the two.
  if (await isUnchangedByOthers(shown, press)) return fresh;
  return showChanges(press, shown, fresh.preview);
}

/** For a preview that is missing, or behind the pressed call. */
export async function sendOnceShown(press: Press, shown: Shown | undefined) {
  const { requestId, subject } = press;

  updateSending(requestId, { awaited: subject });
  const fresh = await catchUp(press, shown).catch((error: unknown) => showFailure(requestId, error));
  const isCancelled = sendingOf(requestId).awaited !== subject;
  if (isCancelled) return;

  updateSending(requestId, { awaited: undefined });
  if (fresh) sendShown(press, fresh);
}

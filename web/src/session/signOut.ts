import { isScratch } from "../api/scratch";
import { endThisSession } from "../api/session";
import { forgetDrafts, hasStoredDrafts, stopKeepingDrafts } from "../drafts/keeping";
import { hasDrafts } from "../drafts/store";
import { changeTabs } from "../openTabs/store";
import { cancelAllProgress } from "../progress/cancel";
import { stopAskingAboutSends } from "../progress/leaving";
import { hasBodiesLeftOut, letAllOtherBodiesGo } from "../request/otherBodies";
import { forgetAllExecutions } from "../scratch/lastResponse";
import { confirm } from "../ui/dialogs";
import { attempt } from "../ui/toasts";
import { discardAllNew } from "../variables/newVariables";
import { unsavedVariables } from "../variables/unsaved";

const otherTabs = new BroadcastChannel("hushpost.signOut");

function forgetAllAndLeave() {
  forgetDrafts(() => true);
  // A scratch request is nothing but its draft.
  changeTabs((list) => ({ ...list, tabs: list.tabs.filter(({ id }) => !isScratch(id)) }));
  forgetAllExecutions();
  discardAllNew();
  letAllOtherBodiesGo();
  stopAskingAboutSends();
  stopKeepingDrafts();
  // A new page forgets every reply and override.
  location.assign("/sign-in");
}

/** The tabs of a browser share one session, so a sign-out in one is a sign-out in all. */
export function followSignOut() {
  otherTabs.addEventListener("message", forgetAllAndLeave);
}

async function signOut() {
  await cancelAllProgress();
  await endThisSession();
  otherTabs.postMessage("signed out");
  forgetAllAndLeave();
}

export function signOutAfterAsking() {
  const hasEdits = hasDrafts() || hasStoredDrafts() || hasBodiesLeftOut() || unsavedVariables().length > 0;
  if (!hasEdits) return attempt(signOut());
  confirm("Sign out?", "You have unsaved edits, which will be lost.", "Sign out", signOut);
}

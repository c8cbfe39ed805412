import { endThisSession } from "../api/session";
import { forgetDrafts, hasStoredDrafts, stopKeepingDrafts } from "../drafts/keeping";
import { hasDrafts } from "../drafts/store";
import { confirm } from "../ui/dialogs";
import { attempt } from "../ui/toasts";

const otherTabs = new BroadcastChannel("hushpost.signOut");

function leave() {
  forgetDrafts(() => true);
  stopKeepingDrafts();
  // A new page forgets every reply and override.
  location.assign("/sign-in");
}

/** The tabs of a browser share one session, so a sign-out in one is a sign-out in all. */
export function followSignOut() {
  otherTabs.addEventListener("message", leave);
}

async function signOut() {
  await endThisSession();
  otherTabs.postMessage("signed out");
  leave();
}

export function signOutAfterAsking() {
  if (!hasDrafts() && !hasStoredDrafts()) return attempt(signOut());
  confirm("Sign out?", "You have unsaved edits, which will be lost.", "Sign out", signOut);
}

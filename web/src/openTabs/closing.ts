import { navigate } from "wouter/use-browser-location";
import { isScratch } from "../api/scratch";
import { draftOf } from "../drafts/store";
import { cancelProgress } from "../progress/cancel";
import { hasContents } from "../scratch/contents";
import { discardScratch } from "../scratch/discard";
import { linkTo, parentOf } from "../things/kinds";
import { usePlace } from "../things/place";
import { confirm } from "../ui/dialogs";
import { toast } from "../ui/toasts";
import { changeTabs, linkToTab, requestIdIn, tabList } from "./store";
import { neighbourOf, withClosed } from "./tabList";

/** With no tab left, the page shows what held the request. */
function linkAfterClosing(shownId: string, closedIds: string[]) {
  const neighbour = neighbourOf(tabList(), shownId, closedIds);
  if (neighbour) return linkToTab(neighbour.id);

  const { thing } = usePlace.getState();
  const parent = thing && parentOf(thing);
  return parent ? linkTo(parent) : "/";
}

function close(ids: string[]) {
  const shownId = requestIdIn(location.pathname);
  if (shownId && ids.includes(shownId)) navigate(linkAfterClosing(shownId, ids), { replace: isScratch(shownId) });
  changeTabs((list) => withClosed(list, ids));

  for (const id of ids.filter(isScratch)) {
    void cancelProgress(id);
    discardScratch(id);
  }
  if (ids.some((id) => draftOf(id))) toast("Your unsaved edits are kept under Drafts");
}

/** A saved request keeps its draft. A scratch request ends with its tab, so that is asked first. */
export function closeTabs(ids: string[]) {
  const lost = ids.filter((id) => isScratch(id) && hasContents(draftOf(id)?.changes)).length;
  if (lost === 0) return close(ids);

  const title = lost === 1 ? "Discard the scratch request?" : `Discard ${lost} scratch requests?`;
  confirm(title, "What you typed there is not saved, and will be lost.", "Discard", () => close(ids));
}

import { useQuery } from "@tanstack/react-query";
import { navigate } from "wouter/use-browser-location";
import { refresh } from "../api/cache";
import { storesQuery } from "../api/secretStores";
import { collectionOf, deleteThing, usageQuery } from "../api/things";
import type { Thing } from "../api/types";
import { offerUndo } from "../bin/undo";
import { isLoan } from "../stores/kinds";
import { mayMake } from "../team/permissions";
import { FormDialog } from "../ui/dialogs";
import { Loaded } from "../ui/feedback";
import { DeleteConsequences } from "./DeleteConsequences";
import { linkTo, parentOf } from "./kinds";
import { usePlace } from "./place";

function showsPartOf(thing: Thing) {
  const place = usePlace.getState();
  return place.thing?.id === thing.id || place.ancestorIds.includes(thing.id);
}

function pageAbove(thing: Thing) {
  const parent = parentOf(thing);
  const listed = thing.kind === "environment" || thing.kind === "library";
  return parent ? linkTo(parent, listed ? collectionOf(thing.kind) : undefined) : "/";
}

/** A page that goes with the thing is left, and Undo returns to it. Its unsaved edits are kept for that. */
async function moveToBin(thing: Thing) {
  const doomedPage = showsPartOf(thing) ? location.pathname : undefined;

  await deleteThing(thing, () => {
    if (doomedPage) navigate(pageAbove(thing), { replace: true });
  });

  void refresh("bin");
  if (!mayMake(thing.kind)) return;
  offerUndo(thing, () => {
    if (doomedPage) navigate(doomedPage);
  });
}

export function DeleteDialog({ thing }: { thing: Thing }) {
  const usage = useQuery(usageQuery(thing.id));
  const stores = useQuery({ ...storesQuery(thing.id), staleTime: 0, enabled: thing.kind === "workspace" });
  const loans = stores.data?.filter(isLoan) ?? [];

  return (
    <FormDialog
      danger
      title={`Delete the ${thing.kind} “${thing.name}”?`}
      submitLabel="Delete"
      disabled={!usage.data || stores.isLoading}
      onSubmit={() => moveToBin(thing)}
    >
      <Loaded query={usage}>{(data) => <DeleteConsequences thing={thing} usage={data} loans={loans} />}</Loaded>
    </FormDialog>
  );
}

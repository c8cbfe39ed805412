/** Environments and releases that were chosen for a send, and have been deleted since. */

import { useQuery } from "@tanstack/react-query";
import { releasesQuery } from "../api/releases";
import { updateRequest } from "../api/things";
import type { Preview } from "../api/types";
import { askForRelease, useIsReleaseDeleted } from "../libraries/asked";
import type { RequestDraft } from "../request/edited";
import { attempt } from "../ui/toasts";
import { slotLabels, slots, type Slot } from "./slots";
import type { Environments } from "./useEnvironments";

export const ENVIRONMENT_DELETED = "environment_deleted";

export interface DeletedChoice {
  /** The field of a call that it was chosen for. */
  field: Slot | "releaseId";
  title: "Environment deleted" | "Release deleted";
  message: string;
  alternatives: { id: string; name: string }[];
  /** Null is the choice to do without. */
  choose: (id: string | null) => void;
}

function deletedEnvironment(
  environments: Environments,
  slot: Slot,
  whichOne: string,
  choose: DeletedChoice["choose"],
): DeletedChoice {
  const fate = environments.hidesSome ? "was deleted or is outside your limits" : "was deleted";
  return {
    field: slot,
    title: "Environment deleted",
    message: `The ${slotLabels[slot].toLowerCase()} that ${whichOne} ${fate}, so values may come from elsewhere.`,
    alternatives: environments.lists[slot],
    choose,
  };
}

/** Those that the user chose for the whole project. */
export function useDeletedProjectChoices(projectId: string, environments: Environments) {
  const isReleaseDeleted = useIsReleaseDeleted(projectId);
  const releases = useQuery({ ...releasesQuery(projectId), enabled: isReleaseDeleted }).data ?? [];

  const choices = environments.deletedSwitches.map((slot) =>
    deletedEnvironment(environments, slot, "you switched to", (id) => environments.switchTo(slot, id)),
  );
  if (isReleaseDeleted) {
    choices.push({
      field: "releaseId",
      title: "Release deleted",
      message: "The release that you chose was deleted, so today's values take the place of those that it froze.",
      alternatives: releases.map(({ id, version }) => ({ id, name: version })),
      choose: (id) => askForRelease(projectId, id ?? undefined),
    });
  }
  return choices;
}

/** The slots whose saved environment the server knows to be deleted. */
export function deletedSlotsOf(preview: Preview | undefined) {
  const warnings = preview?.warnings.filter(({ code }) => code === ENVIRONMENT_DELETED) ?? [];
  return slots.filter((slot) => warnings.some(({ names }) => names.includes(slot)));
}

interface RequestAtHand {
  draft: RequestDraft;
  environments: Environments;
  mayEdit: boolean;
}

/** Those that a request selects, in its edits or as it is saved. */
export function deletedSelections({ draft, environments, mayEdit }: RequestAtHand, preview: Preview | undefined) {
  const choices: DeletedChoice[] = [];
  for (const slot of slots.filter((each) => environments.switched[each] === undefined)) {
    const edit = (id: string | null) => draft.change({ [slot]: id });
    // It is saved at once, since "none" is no edit to a request that already has none.
    const save = (id: string | null) => attempt(updateRequest(draft.saved, { [slot]: id }, draft.saved.revision));
    const switchTo = (id: string | null) => environments.switchTo(slot, id);

    if (environments.isDeleted(slot, draft.changes[slot])) {
      choices.push(deletedEnvironment(environments, slot, "your edits select", edit));
    } else if (deletedSlotsOf(preview).includes(slot)) {
      choices.push(deletedEnvironment(environments, slot, "this request selected", mayEdit ? save : switchTo));
    }
  }
  return choices;
}

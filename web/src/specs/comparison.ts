import equal from "fast-deep-equal";
import { formatCount, formatList } from "../ui/format";
import type { Review } from "./review";

const takeableIn = ({ conflicts, declined }: Review) => [...conflicts, ...declined];

/** The user's choices, as the server takes them. `force` also takes the conflicts that were declined earlier. */
export function choicesOf(review: Review, taken: string[]) {
  const takenIds = new Set(taken);
  const takeable = takeableIn(review);
  const takesAll = takeable.length > 0 && takeable.every(({ scopeId }) => takenIds.has(scopeId));
  return takesAll ? { force: true } : { take: taken };
}

/** A choice for the spec holds only while the conflict is the one that the user saw. */
export function stillTaken(taken: string[], seen: Review, latest: Review) {
  const conflictsOf = (review: Review, id: string) => takeableIn(review).filter(({ scopeId }) => scopeId === id);
  return taken.filter((id) => equal(conflictsOf(seen, id), conflictsOf(latest, id)));
}

/** Such as "2 added and 1 deprecated". It is empty if nothing differs. */
export function summaryOf({ added, changed, removed, conflicts }: Review, taken: string[] = []) {
  const changedIds = new Set(changed.map(({ scopeId }) => scopeId));
  const takenIds = new Set(taken);

  const amounts = {
    added: added.length,
    changed: changed.length + taken.filter((id) => !changedIds.has(id)).length,
    deprecated: removed.length,
    "in conflict": conflicts.filter(({ scopeId }) => !takenIds.has(scopeId)).length,
  };
  const parts = Object.entries(amounts).filter(([, amount]) => amount > 0);
  return formatList(parts.map(([word, amount]) => `${formatCount(amount)} ${word}`));
}

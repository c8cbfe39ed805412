/** What a person looks at before an update, and how it differs from what they looked at before. */

import equal from "fast-deep-equal";
import type { SpecChange, SpecComparison } from "../api/types";
import { formatList } from "../ui/format";

export interface Review extends SpecComparison {
  /** The conflicts that an earlier update from the same document left as they were. They can still be taken. */
  declined: SpecChange[];
}

export const listTitles = {
  conflicts: "In conflict",
  added: "Added",
  changed: "Changed",
  removed: "Deprecated",
  declined: "Kept earlier",
};

type List = keyof typeof listTitles;

const lists = Object.keys(listTitles) as List[];

/** The server does not list declined conflicts. They are what a forced update does beyond all that it does list. */
export function reviewOf(comparison: SpecComparison, forced: SpecComparison): Review {
  if (forced.digest !== comparison.digest) return { ...comparison, declined: [] };

  const listedIds = new Set([...comparison.conflicts, ...comparison.added].map(({ scopeId }) => scopeId));
  const changedFields = new Map(comparison.changed.map(({ scopeId, fields }) => [scopeId, fields]));

  function withoutListedFields(change: SpecChange) {
    const listed = new Set(changedFields.get(change.scopeId)?.map(({ field }) => field));
    return { ...change, fields: change.fields.filter(({ field }) => !listed.has(field)) };
  }

  const changed = forced.changed.map(withoutListedFields).filter(({ fields }) => fields.length > 0);
  const declined = [...changed, ...forced.added].filter(({ scopeId }) => !listedIds.has(scopeId));
  return { ...comparison, declined };
}

interface Listing {
  title: string;
  fieldsByList: Partial<Record<List, SpecChange["fields"]>>;
}

/** The id of a thing that does not exist yet is provisional, so such a thing is known by its place and name. */
function listingsOf(review: Review) {
  const listings = new Map<string, Listing>();

  for (const list of lists) {
    for (const { requestId, kind, folders, name, fields } of review[list]) {
      const title = [...folders, name].join(" / ");
      const key = requestId ?? `${kind} ${title}`;
      const fieldsByList = { ...listings.get(key)?.fieldsByList, [list]: fields };
      listings.set(key, { title, fieldsByList });
    }
  }
  return listings;
}

function placeOf({ fieldsByList }: Listing) {
  return formatList(lists.filter((list) => list in fieldsByList).map((list) => `“${listTitles[list]}”`));
}

function differenceOf(seen: Listing | undefined, latest: Listing) {
  const place = placeOf(latest);
  if (!seen) return `${latest.title} is new under ${place}.`;
  if (placeOf(seen) !== place) return `${latest.title} was under ${placeOf(seen)}, and is now under ${place}.`;
  if (!equal(seen.fieldsByList, latest.fieldsByList)) return `${latest.title} has other values under ${place}.`;
  return undefined;
}

/** A sentence for each thing that the latest review shows otherwise than the one that was seen. */
export function differencesBetween(seen: Review, latest: Review) {
  const before = listingsOf(seen);
  const now = listingsOf(latest);

  const listed = [...now].flatMap(([key, listing]) => differenceOf(before.get(key), listing) ?? []);
  const gone = [...before].filter(([key]) => !now.has(key));
  return [...listed, ...gone.map(([, listing]) => `${listing.title} is no longer under ${placeOf(listing)}.`)];
}

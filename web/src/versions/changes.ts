/** What sets one version apart from another, in words and as lines to compare. */

import equal from "fast-deep-equal";
import type { Variable, Version, Versioned } from "../api/types";
import { describeFields, type KnownNames } from "../diff/describeFields";
import { BOOKKEEPING, inReadingOrder, labelOfField } from "../diff/fieldLabels";
import { formatList } from "../ui/format";

export const isSecret = (subject: Versioned): subject is Variable => "secret" in subject && subject.secret;

/** Every version of a secret holds the same mask, so only the time at which it was set tells a new value. */
export function hasNewSecretValue(before: Versioned, after: Versioned) {
  if (!isSecret(after) || !("valueSetAt" in before)) return false;
  return before.valueSetAt !== after.valueSetAt;
}

/** One line for the list. `previous` is absent for the oldest version that is kept or has been read. */
export function summarize({ revision, fields }: Version, previous?: Version) {
  if (!previous) return revision === 1 ? "Created" : "";

  const changed = inReadingOrder(Object.keys(fields)).filter((field) => {
    if (field === "value" && hasNewSecretValue(previous.fields, fields)) return true;
    return !BOOKKEEPING.includes(field) && !equal(Reflect.get(previous.fields, field), Reflect.get(fields, field));
  });
  return changed.length > 0 ? formatList(changed.map(labelOfField)) : "Saved unchanged";
}

export const linesOf = (subject: Versioned | undefined, names?: KnownNames) =>
  subject ? describeFields(subject, names) : "";

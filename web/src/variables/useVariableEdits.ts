/** The edits in a variable's dialog, laid over the variable as it is now. They may hold a secret, so they are no draft. */

import { useQuery } from "@tanstack/react-query";
import equal from "fast-deep-equal";
import { useState } from "react";
import { queryClient, refresh } from "../api/cache";
import { hasStatus } from "../api/client";
import type { Variable } from "../api/types";
import { createVariable, updateVariable, variablesQuery } from "../api/variables";
import { fieldsOf, inEffect, toBody, type FieldName, type Fields } from "./fields";

interface Edits {
  changes: Partial<Fields>;
  /** For each edited field, the variable as it stood when that field was first edited. */
  begunAt: Partial<Record<FieldName, Variable>>;
}

const NO_EDITS: Edits = { changes: {}, begunAt: {} };

const namesIn = (fields: Partial<Fields>) => Object.keys(fields) as FieldName[];

function withChange({ changes, begunAt }: Edits, part: Partial<Fields>, variable: Variable): Edits {
  const begunNow = Object.fromEntries(namesIn(part).map((field) => [field, variable]));
  return { changes: { ...changes, ...part }, begunAt: { ...begunNow, ...begunAt } };
}

function without({ changes, begunAt }: Edits, dropped: FieldName[]): Edits {
  const isKept = ([field]: [string, unknown]) => !dropped.includes(field as FieldName);
  return {
    changes: Object.fromEntries(Object.entries(changes).filter(isKept)),
    begunAt: Object.fromEntries(Object.entries(begunAt).filter(isKept)),
  };
}

/** Every secret reads as the same mask, so only the time at which it was set tells that it has changed. */
function hasChanged(field: FieldName, before: Variable, now: Variable) {
  if (field === "value" && now.secret) return !before.secret || before.valueSetAt !== now.valueSetAt;
  return !equal(before[field], now[field]);
}

/** The edited fields that someone else has since given another value. */
function overlapOf({ changes, begunAt }: Edits, variable: Variable) {
  const theirs = fieldsOf(variable);
  return namesIn(changes).filter(
    (field) => hasChanged(field, begunAt[field] ?? variable, variable) && !equal(changes[field], theirs[field]),
  );
}

export function useVariableEdits(opened: Variable, initial: Partial<Fields>) {
  const { id, scopeId } = opened;
  const list = useQuery(variablesQuery(scopeId)).data;
  const stored = list?.find((each) => each.id === id);
  const variable = stored ?? opened;
  const isDeleted = list !== undefined && stored === undefined;

  const [edits, setEdits] = useState(() => withChange(NO_EDITS, initial, opened));
  const fields = { ...fieldsOf(variable), ...edits.changes };
  const overlap = overlapOf(edits, variable);

  function change(part: Partial<Fields>) {
    // A value that is typed as a secret must not turn plain because someone else unlocks the variable.
    const pinned = "value" in part ? { secret: fields.secret, ...part } : part;
    setEdits(withChange(edits, pinned, variable));
  }

  async function saveOver(newest: Variable): Promise<unknown> {
    if (overlapOf(edits, newest).length > 0) throw new Error("Not saved. Choose whose changes stay, then save again.");

    const theirs = fieldsOf(newest);
    const mine = inEffect({ ...theirs, ...edits.changes });
    const changed = namesIn(mine).filter((field) => !equal(mine[field], theirs[field]));
    const body = toBody(mine);

    try {
      return await updateVariable(
        newest,
        Object.fromEntries(changed.map((field) => [field, body[field]])),
        newest.revision,
      );
    } catch (error) {
      if (!hasStatus(error, 412)) throw error;

      await refresh("variables");
      const newer = queryClient.getQueryData(variablesQuery(scopeId).queryKey)?.find((each) => each.id === id);
      if (!newer || newer.revision === newest.revision) throw error;
      return saveOver(newer);
    }
  }

  function saveAsNew() {
    return createVariable(scopeId, { ...toBody(fields), enabled: variable.enabled, tags: variable.tags });
  }

  return {
    variable,
    isDeleted,
    fields,
    overlap,
    change,
    keepMine: () => setEdits(withChange(without(edits, overlap), edits.changes, variable)),
    takeTheirs: () => setEdits(without(edits, overlap.includes("secret") ? [...overlap, "value"] : overlap)),
    save: () => (isDeleted ? saveAsNew() : saveOver(variable)),
  };
}

export type VariableEdits = ReturnType<typeof useVariableEdits>;

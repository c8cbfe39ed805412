/** Variables that were typed into a table and are not on the server yet. They stay in memory, as one may be a secret. */

import { create } from "zustand";
import { createVariable } from "../api/variables";

export interface NewFields {
  name: string;
  value: string;
  secret: boolean;
  tags: string[];
}

export interface NewVariable {
  key: number;
  scopeId: string;
  fields: NewFields;
  /** One that is `typing` is in its table's last row. Any other has a row of its own above that. */
  state: "typing" | "saving" | "refused";
  error?: Error;
}

export const BLANK: NewFields = { name: "", value: "", secret: false, tags: [] };

export const useNewVariables = create<{ all: NewVariable[] }>(() => ({ all: [] }));

let lastKey = 0;

function update(key: number, part: Partial<NewVariable>) {
  useNewVariables.setState(({ all }) => ({ all: all.map((each) => (each.key === key ? { ...each, ...part } : each)) }));
}

export function discardNew(key: number) {
  useNewVariables.setState(({ all }) => ({ all: all.filter((each) => each.key !== key) }));
}

export function discardAllNew() {
  useNewVariables.setState({ all: [] });
}

export const findNew = (key: number) => useNewVariables.getState().all.find((each) => each.key === key);

export function findTyping(scopeId: string) {
  return useNewVariables.getState().all.find((each) => each.scopeId === scopeId && each.state === "typing");
}

export function changeNew({ key, fields }: NewVariable, part: Partial<NewFields>) {
  update(key, { fields: { ...fields, ...part } });
}

export function typeIntoLastRow(scopeId: string, part: Partial<NewFields>) {
  const typing = findTyping(scopeId);
  if (typing) {
    changeNew(typing, part);
    return;
  }

  const begun: NewVariable = { key: ++lastKey, scopeId, fields: { ...BLANK, ...part }, state: "typing" };
  useNewVariables.setState(({ all }) => ({ all: [...all, begun] }));
}

/** This frees the last row at once, so the reply never touches what is typed there next. */
export function saveNew(variable: NewVariable | undefined) {
  if (!variable?.fields.name || variable.state === "saving") return;

  const { key, scopeId, fields } = variable;
  update(key, { state: "saving" });
  createVariable(scopeId, fields).then(
    () => discardNew(key),
    (error: Error) => update(key, { state: "refused", error }),
  );
}

/** A name left on its own is unfinished. Saved, it would resolve to nothing and unblock a send. */
export function saveNewIfWhole(variable: NewVariable | undefined) {
  if (variable?.fields.value) saveNew(variable);
}
